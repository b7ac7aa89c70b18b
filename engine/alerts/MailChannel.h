#pragma once

#include "engine/alerts/ChannelKind.h"

namespace penstock {

/// Mail over SMTP. Each address gets a connection of its own, so that one cannot hold up another.
const ChannelKind& mailChannel();

/// Returns the URL as it is stored. Throws Invalid.
QString parseMailServerUrl(const QString& text);

} // namespace penstock
