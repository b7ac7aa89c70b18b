#pragma once

#include "engine/core/Admission.h"
#include "engine/core/Job.h"
#include "engine/store/Store.h"

#include <functional>

namespace penstock {

/// A job that has not ended, as those who claim and recover jobs see it.
struct LiveJob {
    JobId id;
    VersionId version;
    JobState state = JobState::Submitted;
    std::optional<OwnerId> owner;
    bool cancelRequested = false;
    Demand demand;
    Trigger trigger = Trigger::Manual;
    int attempts = 0;
    bool held = false; ///< Until its version is resumed.
    std::map<QString, LogLevel> loggers;
};

/// What a pipeline's jobs leave behind, also once they are deleted.
struct PipelineRecord {
    std::optional<Time> lastSuccessTime;
    std::optional<Time> lastEnd;
};

/// What has become known about a running job since it was last written.
struct JobProgress {
    std::map<QString, qint64> inputVersions;
    std::map<int, StepRecord> steps; ///< By position in the workflow.
    Metrics metrics;
    QString activity;
    qint64 linesBelowLevel = 0;
};

struct JobEnd {
    JobState state = JobState::Completed;
    std::optional<JobError> error;
    std::optional<qint64> outputVersion;
    qint64 rowsPublished = 0;
};

/// Jobs on their way from submitted to ended. JobHistory reads them back.
class JobRepository : public Repository {
public:
    using Repository::Repository;

    /// A job with an owner is kept for that process.
    void add(const JobDetails& job, std::optional<qint64> memoryCap, const std::optional<OwnerId>& owner);
    void start(const JobId& id, const OwnerId& owner, Time now);
    /// Makes a running job a submitted one again.
    void requeue(const JobId& id, const std::optional<OwnerId>& owner, Time notBefore);
    void record(const JobId& id, const JobProgress& progress);
    void requestCancel(const JobId& id);
    /// Steps that were running end as the job does, and those that were to come are skipped.
    void finish(const JobId& id, const JobEnd& end, Time now);
    void remove(const JobId& id);
    /// Gives a job that has not started the version, catalogs, parameters and pins that `job` has.
    void rebind(const JobDetails& job, std::optional<qint64> memoryCap);
    /// Holds or frees the pipeline's jobs that have not started, and that no person asked for one by one.
    void hold(const PipelineId& pipeline, bool held);
    /// Marks the job that `nextOf` finds. Call it after any change to a pipeline's submitted jobs.
    void passTurn(const PipelineId& pipeline);

    std::optional<LiveJob> live(const JobId& id);
    std::vector<LiveJob> liveOf(const VersionId& version);
    /// Running, or kept for a process.
    std::vector<LiveJob> owned();
    std::vector<Demand> runningDemands();
    std::optional<LiveJob> runningOf(const PipelineId& pipeline);
    bool hasWaitingBackfill(const PipelineId& pipeline);
    /// The pipeline's oldest submitted job that is not held; those of backfills come last.
    std::optional<LiveJob> nextOf(const PipelineId& pipeline);
    /// Shows `visit` each pipeline's next job, oldest first, for as long as it returns true.
    void visitQueue(const std::function<bool(const LiveJob&)>& visit);

    PipelineRecord recordOf(const PipelineId& pipeline);
    /// The states of all retries for the job's `$scheduledTime`.
    std::vector<JobState> retriesOf(const JobId& id);
    /// Whether the pipeline has published since this job ended.
    bool isSuperseded(const JobId& id);
};

} // namespace penstock
