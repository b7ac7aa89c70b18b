#pragma once

#include "engine/core/Job.h"
#include "engine/store/Store.h"

namespace penstock {

/// Reads jobs back: filtered, sorted, paged and summed up.
class JobHistory : public Repository {
public:
    using Repository::Repository;

    JobDetails get(const JobId& id);
    /// A few of the jobs whose ID starts so.
    std::vector<JobId> startingWith(const Scope& scope, const QString& prefix);
    std::vector<JobId> ids(const JobFilter& filter);

    qint64 count(const JobFilter& filter);
    std::vector<Job> list(const JobFilter& filter, const Page& page, const JobOrder& order = {});
    std::optional<qint64> position(const JobId& id, const JobFilter& filter, const JobOrder& order);

    StateCounts countByState(const JobFilter& filter);
    std::optional<Time> lastEnd(const JobFilter& filter);
    /// Of the finished jobs that ended last.
    std::vector<Duration> durations(const JobFilter& filter, qint64 limit);

    /// The pipelines that the filter's project, type and pipeline allow; the one that ran last comes first.
    std::vector<PipelineId> pipelinesByLastJob(const JobFilter& filter, const Page& page);
    qint64 countPipelines(const JobFilter& filter);
};

} // namespace penstock
