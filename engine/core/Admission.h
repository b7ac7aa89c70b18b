#pragma once

#include "engine/core/Id.h"

#include <vector>

namespace penstock {

/// What the batch jobs of a workspace share.
struct Capacity {
    int jobSlots = 0;
    qint64 memoryBytes = 0;
};

/// What a job takes of it.
struct Demand {
    PipelineId pipeline;
    std::optional<qint64> memoryCap; ///< With none, it shares what capped jobs leave.
};

/// Why the job cannot start beside the running ones, in words for users; nothing if it can.
std::optional<QString> reasonToWait(const Demand& job, const std::vector<Demand>& running, const Capacity& capacity);

/// The memory of each running job that has no cap of its own.
qint64 memoryShare(const std::vector<Demand>& running, const Capacity& capacity);

} // namespace penstock
