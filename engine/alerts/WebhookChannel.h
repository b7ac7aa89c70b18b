#pragma once

#include "engine/alerts/ChannelKind.h"

namespace penstock {

/// A POST of JSON with a `text` field. An address is a URL, or `secret:NAME` for a secret that holds one.
const ChannelKind& webhookChannel();

} // namespace penstock
