#pragma once

#include "engine/control/Versions.h"
#include "engine/store/JobRepository.h"

#include <span>

namespace penstock {

/// A job's moves from submitted to ended, each with the move that its version makes. All within one write transaction.
class JobLifecycle {
public:
    JobLifecycle(Transaction& transaction, Time now);

    /// Refused while another version of the pipeline is active. A job with an owner is kept for that process.
    JobId submit(const Version& version, const JobOverrides& overrides = {}, const std::optional<OwnerId>& owner = {});
    void start(const LiveJob& job, const OwnerId& owner);
    /// Ends a submitted job, and asks the owner of a running one to stop it.
    void cancel(const LiveJob& job);
    void finish(const LiveJob& job, const JobEnd& end);

private:
    void settle(const VersionId& version);

    Transaction& m_transaction;
    Time m_now;
};

/// Throws unless the binding has exactly the template's inputs, all visible to its project, and an output that the
/// project owns.
void checkCatalogs(Transaction& transaction, const Template& pipelineTemplate, const CatalogBinding& catalogs);

/// Gives each submitted job among `jobs` the words for what it waits for.
void explainWaits(Context context, Transaction& transaction, std::span<Job> jobs);

} // namespace penstock
