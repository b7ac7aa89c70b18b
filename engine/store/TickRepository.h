#pragma once

#include "engine/core/Job.h"
#include "engine/store/Store.h"

#include <set>

namespace penstock {

/// The ticks of cron schedules: which are due, and which were skipped or completed.
class TickRepository : public Repository {
public:
    using Repository::Repository;

    /// Versions with a tick to deal with. One that catches up is left out while it is busy.
    std::vector<VersionId> dueVersions(Time now);
    /// Whether it has a job that has not ended. A backfill's do not count, or filling one gap would make another.
    bool isBusy(const VersionId& version);
    /// The first tick of any version that is later than `now`.
    std::optional<Time> nextTickAfter(Time now);

    /// Joins them to the ticks just before, if those were skipped for the same reason.
    void addSkipped(const PipelineId& pipeline, const SkippedTicks& ticks);
    /// Newest first.
    std::vector<SkippedTicks> skipped(const PipelineId& pipeline, qint64 limit);
    void removeSkippedBefore(Time time);

    /// The ticks in [from, to) whose job has completed, or has not ended yet.
    std::set<Time> taken(const PipelineId& pipeline, Time from, Time to);
};

} // namespace penstock
