#pragma once

#include "engine/definition/StepKind.h"

namespace penstock {

/// Each branch takes a thread.
constexpr int maxForkBranches = 1000;

/// Reads the file `entryPoint` of a package, whose steps may be of the given kinds. Throws Invalid.
Workflow readWorkflow(const QString& packageFolder, const QString& entryPoint, const std::vector<StepKind>& kinds);

} // namespace penstock
