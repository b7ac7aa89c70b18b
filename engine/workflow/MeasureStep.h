#pragma once

#include "engine/workflow/StepContext.h"

namespace penstock {

/// For a step that has done its work: counts its bytes, and tells the listener its custom metrics. Throws Failed.
void measureStep(StepContext& context);

} // namespace penstock
