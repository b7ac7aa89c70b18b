#pragma once

#include "engine/control/Context.h"
#include "engine/core/Job.h"

namespace penstock {

/// What the dashboard's tiles and chart show.
struct JobStatistics {
    StateCounts totals;
    std::vector<StateCounts> buckets; ///< Unfinished jobs count in the last.
    std::optional<Time> latestFailed;
    std::optional<Time> latestCanceled;
    std::optional<Duration> medianCompleted; ///< Of the newest 1,000 in the period.
    std::map<JobType, qint64> runningByType;
    QString oldestWait; ///< What the oldest submitted job waits for.
};

struct PipelineOverview {
    Pipeline pipeline;
    JobType type = JobType::Batch;
    std::optional<Version> currentVersion; ///< The active one, else the newest.
    std::vector<Job> lastJobs; ///< Up to 20, newest first.
};

/// Jobs summed up.
class Dashboard {
public:
    explicit Dashboard(Context context)
        : m_context(context)
    {
    }

    /// Exact counts for every state, whatever the filter's state. `bucketStarts` ascend; the last bucket is open-ended.
    JobStatistics statistics(const JobFilter& filter, const std::vector<Time>& bucketStarts);

    /// The pipelines that the filter's project, type and pipeline allow: the one that ran last comes first.
    qint64 pipelineCount(const JobFilter& filter);
    std::vector<PipelineOverview> pipelines(const JobFilter& filter, const Page& page);

private:
    Context m_context;
};

} // namespace penstock
