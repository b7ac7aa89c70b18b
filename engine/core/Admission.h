#pragma once

#include "engine/core/Id.h"
#include "engine/core/Time.h"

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
    Duration lastDuration{}; ///< Of the pipeline's last job.
    std::optional<Time> started;
    std::optional<Time> notBefore; ///< Of a job that is to be tried again.
};

/// Why the job cannot start beside the running ones, in words for users; nothing if it can.
std::optional<QString> reasonToWait(const Demand& job, const std::vector<Demand>& running, const Capacity& capacity,
                                    Time now);

/// Whether any further job could get a slot.
bool hasRoom(const std::vector<Demand>& running, const Capacity& capacity, Time now);

/// The memory of each running job that has no cap of its own.
qint64 memoryShare(const std::vector<Demand>& running, const Capacity& capacity);

} // namespace penstock
