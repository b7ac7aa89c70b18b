#pragma once

#include "views/window/ConsolePage.h"

namespace penstock {

void askForRule(Console console, QWidget* parent);
/// With `pipeline` chosen to begin with.
void askToMute(Console console, QWidget* parent, const std::optional<PipelineId>& pipeline = {});

} // namespace penstock
