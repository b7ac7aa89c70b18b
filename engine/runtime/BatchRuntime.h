#pragma once

#include "engine/runtime/Runtime.h"

namespace penstock {

/// The `batch` environment: runs a workflow once, in this process.
class BatchRuntime : public Runtime {
public:
    Environment environment() const override;
    JobOutcome run(const JobPlan& plan, JobHost& host, JobLog& log, std::stop_token stop) const override;
};

} // namespace penstock
