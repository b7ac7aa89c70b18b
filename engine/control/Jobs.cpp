#include "engine/control/Jobs.h"

#include "engine/control/JobLifecycle.h"
#include "engine/control/Recovery.h"
#include "engine/control/Retries.h"
#include "engine/control/StoredWorkflow.h"
#include "engine/core/Lookup.h"
#include "engine/logging/JobLog.h"
#include "engine/logging/Levels.h"
#include "engine/store/ChangeWatcher.h"
#include "engine/store/JobHistory.h"
#include "engine/store/VersionRepository.h"
#include "engine/system/Wakeup.h"

#include <QDeadlineTimer>

namespace penstock {

qint64 Jobs::count(const JobFilter& filter)
{
    auto transaction = m_context.store.read();
    return JobHistory(transaction).count(filter);
}

std::vector<Job> Jobs::list(const JobFilter& filter, const Page& page, const JobOrder& order)
{
    auto transaction = m_context.store.read();
    std::vector<Job> jobs = JobHistory(transaction).list(filter, page, order);
    explainWaits(m_context, transaction, jobs);
    return jobs;
}

std::optional<qint64> Jobs::position(const JobId& id, const JobFilter& filter, const JobOrder& order)
{
    auto transaction = m_context.store.read();
    return JobHistory(transaction).position(id, filter, order);
}

JobDetails Jobs::get(const JobId& id)
{
    auto transaction = m_context.store.read();
    JobDetails job = JobHistory(transaction).get(id);
    explainWaits(m_context, transaction, {static_cast<Job*>(&job), 1});
    return job;
}

JobDetails Jobs::find(const Scope& scope, const QString& reference)
{
    const QString urlStart = jobUrl({});
    const QString prefix = reference.startsWith(urlStart) ? reference.mid(urlStart.size()) : reference;
    auto transaction = m_context.store.read();
    return get(lookUp("job", prefix, JobHistory(transaction).startingWith(scope, prefix),
                      [](const JobId& id) { return Handle{id.text()}; }));
}

void Jobs::remove(const JobId& id)
{
    auto transaction = m_context.store.write();
    if (const JobState state = JobHistory(transaction).get(id).state; !isFinished(state))
        throw Refused(phrase("The job {} is {}. Cancel it first.", id.brief(), word(state)));
    JobRepository(transaction).remove(id);
    transaction.commit();
    removeJobLog(m_context.store.workspace().logFile(id));
}

void Jobs::cancel(const JobId& id)
{
    auto transaction = m_context.store.write();
    const auto job = JobRepository(transaction).live(id);
    if (!job) {
        throw Refused(
            phrase("The job {} has already ended: it is {}.", id.brief(), word(JobHistory(transaction).get(id).state)));
    }
    JobLifecycle(transaction, m_context.clock.now()).cancel(*job);
    transaction.commit();
}

JobId Jobs::retry(const JobId& id, const RetryRequest& request)
{
    const JobDetails job = get(id);
    if (job.state != JobState::Failed && job.state != JobState::Canceled)
        throw Refused(phrase("The job {} is {}. Only one that failed or was canceled can be retried.", id.brief(),
                             word(job.state)));
    for (const auto& [name, level] : request.loggers)
        checkLoggerName(name);
    JobRequest again{.trigger = Trigger::Retry,
                     .tick = job.tick,
                     .loggers = request.loggers,
                     .retryOf = id,
                     .resumes = !request.latest};
    if (again.resumes) {
        again.pins = job.pins;
        for (const auto& [inputId, version] : job.inputVersions)
            (*again.pins)[inputId].version = version;
        checkCanResume(m_context, id, job.catalogs, *again.pins);
    }

    auto transaction = m_context.store.write();
    const Version ran = VersionRepository(transaction).get(job.version);
    const Version current = VersionRepository(transaction).current(job.pipeline).value();
    if (again.resumes && current.id != ran.id && current.state != VersionState::Ready)
        refuseResuming(id, phrase("version {} is now the active one", current.number));
    const Version& version = again.resumes ? ran : current;
    static_cast<JobOverrides&>(again) = overridesOf(job, ran);
    const Workflow workflow = workflowOf(transaction, version);
    bindParameters(workflow, again.runtimeConfig);
    checkRunsOnce(transaction, job, workflow);
    JobId submitted = JobLifecycle(transaction, m_context.clock.now()).submit(version, again);
    transaction.commit();
    return submitted;
}

JobDetails Jobs::watch(const JobId& id, const std::function<bool(const JobDetails&)>& isDone, std::stop_token stop,
                       std::optional<Duration> timeout)
{
    const QDeadlineTimer deadline = timeout ? QDeadlineTimer(*timeout) : QDeadlineTimer(QDeadlineTimer::Forever);
    Wakeup wakeup;
    const ChangeWatcher watcher(m_context.store.workspace(), [&] { wakeup.ring(); });
    while (true) {
        recoverInterruptedJobs(m_context);
        JobDetails job = get(id);
        if (isDone(job) || stop.stop_requested() || deadline.hasExpired())
            return job;
        // The end of the job's owner makes no commit, so look again from time to time.
        constexpr Duration lookAgain(500);
        wakeup.wait(stop, timeout ? std::min(lookAgain, Duration(deadline.remainingTime())) : lookAgain);
    }
}

} // namespace penstock
