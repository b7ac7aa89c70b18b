#include "engine/control/Recovery.h"

#include "engine/catalog/CatalogStorage.h"
#include "engine/control/JobLifecycle.h"
#include "engine/control/Retries.h"
#include "engine/logging/EngineLoggers.h"
#include "engine/logging/JobLog.h"
#include "engine/store/JobHistory.h"

#include <QDir>

namespace penstock {
namespace {

std::vector<LiveJob> orphansIn(Transaction& transaction, const Workspace& workspace)
{
    std::vector<LiveJob> jobs = JobRepository(transaction).owned();
    std::erase_if(jobs, [&](const LiveJob& job) { return FileLock::isHeld(ownerLockFile(workspace, *job.owner)); });
    return jobs;
}

void recoverJob(Context context, Transaction& transaction, const LiveJob& job)
{
    const Workspace& workspace = context.store.workspace();
    const JobDetails details = JobHistory(transaction).get(job.id);
    QDir(stagingFolderOf(workspace, job.id)).removeRecursively();
    CatalogStorage(context.store, context.clock).discard(details.catalogs.output, job.id.text());
    QFile::remove(ownerLockFile(workspace, *job.owner));

    JobLifecycle lifecycle(transaction, context.clock.now());
    if (job.cancelRequested || job.attempts == 0)
        return lifecycle.finish(job, {JobState::Canceled});
    if (job.state == JobState::Submitted)
        return lifecycle.tryAgain(job, job.demand.notBefore.value() - context.clock.now(), std::nullopt);

    const auto step = std::ranges::find(details.steps, StepState::Running, &StepRecord::state);
    const JobError error{step == details.steps.end() ? QString() : step->name,
                         "The job was interrupted: the process that ran it ended."};
    JobLog log(workspace.logFile(job.id), {});
    log.logger(loggers::job).force(LogLevel::Error, error.message);
    if (!tryAgainIfAllowed(context, transaction, job, log))
        lifecycle.finish(job, {JobState::Failed, error});
}

} // namespace

QString ownerLockFile(const Workspace& workspace, const OwnerId& owner)
{
    return workspace.lockFile("owner-" + owner.text());
}

QString stagingFolderOf(const Workspace& workspace, const JobId& job)
{
    return workspace.stagingFolder() + '/' + job.text();
}

void recoverInterruptedJobs(Context context)
{
    const Workspace& workspace = context.store.workspace();
    if (auto look = context.store.read(); orphansIn(look, workspace).empty())
        return;

    // Found again under the write lock, since an owner may have finished its job and left in between.
    auto transaction = context.store.write();
    for (const LiveJob& job : orphansIn(transaction, workspace))
        recoverJob(context, transaction, job);
    transaction.commit();
}

} // namespace penstock
