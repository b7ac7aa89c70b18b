#pragma once

#include "engine/control/JsonText.h"
#include "engine/core/Alert.h"

/// The JSON forms of alerts and what belongs to them. Users' scripts depend on these keys.
namespace penstock {

Json toJson(const MailServer& server);
Json toJson(const AlertChannel& channel);
Json toJson(const AlertRule& rule);
Json toJson(const PipelineMute& mute);
Json toJson(const Delivery& delivery);
Json toJson(const Alert& alert);

} // namespace penstock
