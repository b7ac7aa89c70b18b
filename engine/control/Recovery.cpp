#include "engine/control/Recovery.h"

#include "engine/catalog/CatalogStorage.h"
#include "engine/control/JobLifecycle.h"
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

JobEnd endOfOrphan(const LiveJob& job, const JobDetails& details)
{
    if (job.state == JobState::Submitted || job.cancelRequested)
        return {JobState::Canceled};
    const auto step = std::ranges::find(details.steps, StepState::Running, &StepRecord::state);
    return {JobState::Failed,
            JobError{step == details.steps.end() ? QString() : step->name,
                     "The job was interrupted: the process that ran it ended."}};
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
    for (const LiveJob& job : orphansIn(transaction, workspace)) {
        const JobDetails details = JobHistory(transaction).get(job.id);
        const JobEnd end = endOfOrphan(job, details);
        QDir(stagingFolderOf(workspace, job.id)).removeRecursively();
        CatalogStorage(context.store, context.clock).discard(details.catalogs.output, job.id.text());
        QFile::remove(ownerLockFile(workspace, *job.owner));
        if (end.error)
            JobLog(workspace.logFile(job.id), {}).logger(loggers::job).force(LogLevel::Error, end.error->message);
        JobLifecycle(transaction, context.clock.now()).finish(job, end);
    }
    transaction.commit();
}

} // namespace penstock
