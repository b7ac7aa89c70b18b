#pragma once

#include "engine/control/Versions.h"
#include "engine/store/JobRepository.h"

#include <span>

namespace penstock {

struct JobRequest : JobOverrides {
    Trigger trigger = Trigger::Manual;
    std::optional<Tick> tick; ///< With none, the job runs for the time at which it is submitted.
    std::optional<InputPins> pins; ///< In place of the activation's.
    std::map<QString, LogLevel> loggers;
    std::optional<JobId> retryOf;
    bool resumes = false;
    std::optional<OwnerId> owner; ///< The job is kept for that process.
};

/// A job's moves from submitted to ended, each with the move that its version makes. All within one write transaction.
class JobLifecycle {
public:
    JobLifecycle(Transaction& transaction, Time now);

    /// Refused while another version of the pipeline is active.
    JobId submit(const Version& version, const JobRequest& request = {});
    void start(const LiveJob& job, const OwnerId& owner);
    /// Ends a submitted job, and asks the owner of a running one to stop it.
    void cancel(const LiveJob& job);
    /// After a failed attempt: the job waits for `delay`, and for its turn.
    void tryAgain(const LiveJob& job, Duration delay, const std::optional<OwnerId>& owner);
    void finish(const LiveJob& job, const JobEnd& end);

    /// Gives the version the state that its activation and jobs call for, and carries out an upgrade that is due.
    void settle(const VersionId& id);

private:
    void handOver(const Version& from);

    Transaction& m_transaction;
    Time m_now;
};

/// What a job of `version` was given beyond it.
JobOverrides overridesOf(const JobDetails& job, const Version& version);

/// Throws Refused if another version of the pipeline is active.
void checkNoOtherIsActive(Transaction& transaction, const Version& version);

/// Throws unless the binding has exactly the template's inputs, all visible to its project, and an output that the
/// project owns.
void checkCatalogs(Transaction& transaction, const Template& pipelineTemplate, const CatalogBinding& catalogs);

/// Gives each submitted job among `jobs` the words for what it waits for.
void explainWaits(Context context, Transaction& transaction, std::span<Job> jobs);

} // namespace penstock
