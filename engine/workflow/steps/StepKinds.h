#pragma once

#include "engine/definition/StepKind.h"

namespace penstock {

// Each kind of step is one file in this folder.
StepKind sqlStepKind();
StepKind logStepKind();
StepKind failStepKind();
StepKind commandStepKind();

inline std::vector<StepKind> allStepKinds()
{
    return {sqlStepKind(), logStepKind(), failStepKind(), commandStepKind()};
}

} // namespace penstock
