#pragma once

#include "engine/control/Context.h"
#include "engine/core/Job.h"

namespace penstock {

struct BackfillRequest {
    Time from;
    Time to; ///< Exclusive.
    bool dryRun = false;
};

struct Backfill {
    std::vector<Time> ticks; ///< To run, oldest first.
    std::vector<JobId> jobs; ///< One for each tick, unless it is a dry run.
    qint64 passedOver = 0; ///< Ticks whose rows would have been added twice.
};

/// The ticks of schedules, to come and past. `Timetable` gives those of a schedule that is not yet set.
class Schedules {
public:
    static constexpr qint64 maxBackfillTicks = 10'000;

    explicit Schedules(Context context)
        : m_context(context)
    {
    }

    /// None for a version that is paused or has no cron expression. The first may be overdue.
    static std::vector<Time> nextTicks(const Version& version, int count);
    /// Newest first.
    std::vector<SkippedTicks> skipped(const PipelineId& pipeline, qint64 limit = 100);
    /// How many versions in the workspace run only while an engine does.
    qint64 countActive();

    /// Queues a job for each past tick of the version's schedule in the period.
    Backfill backfill(const VersionId& id, const BackfillRequest& request);
    /// Cancels the jobs of the version's backfills, and keeps its schedule. Returns how many there were.
    qint64 cancelBackfill(const VersionId& id);

private:
    Context m_context;
};

} // namespace penstock
