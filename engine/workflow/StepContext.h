#pragma once

#include "engine/core/Counters.h"
#include "engine/logging/JobLog.h"
#include "engine/workflow/RunWorkflow.h"

namespace penstock {

/// What one attempt at a step works with.
struct StepContext {
    const WorkflowRun& run;
    const Step& step;
    TableSession& tables;
    Logger& log;
    std::stop_token stop;
    Counters counters; ///< For the step to fill in.
};

} // namespace penstock
