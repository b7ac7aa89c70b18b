#include "engine/control/Worker.h"

#include "engine/control/JobLifecycle.h"
#include "engine/control/Recovery.h"
#include "engine/control/RunningJob.h"
#include "engine/control/Scheduler.h"
#include "engine/logging/Levels.h"
#include "engine/store/ChangeWatcher.h"
#include "engine/store/LogLevelRepository.h"
#include "engine/store/VersionRepository.h"
#include "engine/system/Machine.h"
#include "engine/system/Rounds.h"

#include <list>

using namespace std::chrono_literals;

namespace penstock {
namespace {

constexpr Duration progressInterval = 200ms;
/// The end of another process makes no commit, so its locks are looked at this often while they matter.
constexpr Duration lockInterval = 500ms;

QString schedulerLockFile(Context context)
{
    return context.store.workspace().lockFile("scheduler");
}

LogLevels levelsOf(Transaction& transaction, const LiveJob& job)
{
    return withChanges(LogLevelRepository(transaction).of(job.version), {job.loggers.begin(), job.loggers.end()});
}

} // namespace

/// The thread that does a worker's rounds. It sleeps until a commit, the end of a job or a timer has news for it.
class Worker::Loop {
public:
    Loop(Context context, Role role)
        : m_context(context)
        , m_role(role)
        , m_ownerLock(FileLock::take(ownerLockFile(context.store.workspace(), m_id)))
        , m_watcher(context.store.workspace(), [this] { m_rounds.wake(); })
    {
        takeSchedulerLock();
        m_rounds.start([this](const std::stop_token&) { return round(); });
    }

    ~Loop()
    {
        m_rounds.stop();
        m_scheduler.reset();
        for (RunningJob& job : m_jobs)
            job.stop();
        m_jobs.clear();
        QFile::remove(ownerLockFile(m_context.store.workspace(), m_id));
    }

    JobId submit(const VersionId& version)
    {
        auto transaction = m_context.store.write();
        JobId job = JobLifecycle(transaction, m_context.clock.now())
                        .submit(VersionRepository(transaction).get(version), {.owner = m_id});
        transaction.commit();
        adopt(job);
        return job;
    }

    void adopt(const JobId& job)
    {
        const std::lock_guard lock(m_mutex);
        m_adopted.push_back(job);
        m_rounds.wake();
    }

    void drain(Duration patience)
    {
        m_draining = true;
        m_rounds.wake();
        m_drained.wait({}, patience);
    }

    std::atomic<int> runningJobs = 0;
    std::atomic<bool> isScheduler = false;

private:
    /// Returns how long to sleep if nothing happens.
    std::optional<Duration> round()
    {
        m_jobs.remove_if([](const RunningJob& job) { return job.hasEnded(); });
        runningJobs = static_cast<int>(m_jobs.size());
        if (m_draining && m_jobs.empty())
            m_drained.ring();
        const bool othersOwnJobs = passOnRequests();
        takeSchedulerLock();
        if (m_scheduler)
            m_scheduler->notice();
        if (othersOwnJobs)
            recoverInterruptedJobs(m_context);
        m_nextAttempt.reset();
        if (!m_draining)
            claimJobs();
        recordProgress();
        if (!m_jobs.empty())
            return progressInterval;
        if (m_nextAttempt)
            return std::min(*m_nextAttempt - m_context.clock.now(), lockInterval);
        const bool awaitsLock = othersOwnJobs || (m_role == Role::Scheduler && !isScheduler);
        return awaitsLock ? std::optional(lockInterval) : std::nullopt;
    }

    void takeSchedulerLock()
    {
        if (m_role == Role::Scheduler && !m_schedulerLock) {
            m_schedulerLock = FileLock::tryTake(schedulerLockFile(m_context));
            isScheduler = m_schedulerLock.has_value();
            if (isScheduler)
                m_scheduler.emplace(m_context);
        }
    }

    /// Returns whether other processes own jobs.
    bool passOnRequests()
    {
        auto transaction = m_context.store.read();
        const std::vector<LiveJob> owned = JobRepository(transaction).owned();
        const qint64 share = memoryShare(JobRepository(transaction).runningDemands(), machineCapacity());
        for (RunningJob& job : m_jobs) {
            const auto row = std::ranges::find(owned, job.job().id, &LiveJob::id);
            if (row == owned.end() || row->cancelRequested)
                job.stop();
            job.setLevels(levelsOf(transaction, job.job()));
            job.setMemoryShare(share);
        }
        return std::ranges::any_of(owned, [&](const LiveJob& job) { return job.owner != m_id; });
    }

    std::vector<LiveJob> claimable(Transaction& transaction)
    {
        JobRepository jobs(transaction);
        std::vector<Demand> running = jobs.runningDemands();
        std::vector<LiveJob> chosen;
        const Time now = m_context.clock.now();
        const auto consider = [&](const LiveJob& job) {
            if (job.demand.notBefore > now)
                m_nextAttempt = std::min(*job.demand.notBefore, m_nextAttempt.value_or(Time::max()));
            // A job whose last attempt here is still winding up is left for the next round.
            const bool isHere =
                std::ranges::any_of(m_jobs, [&](const RunningJob& one) { return one.job().id == job.id; });
            if (!isHere && job.owner.value_or(m_id) == m_id
                && !reasonToWait(job.demand, running, machineCapacity(), now)) {
                chosen.push_back(job);
                running.push_back(job.demand);
                running.back().started = now;
            }
            return hasRoom(running, machineCapacity(), now);
        };
        if (isScheduler)
            jobs.visitQueue(consider);

        // A pipeline's jobs run in order, so those ahead of an adopted one are taken on too.
        const std::lock_guard lock(m_mutex);
        std::erase_if(m_adopted, [&](const JobId& id) {
            const auto job = jobs.live(id);
            if (const auto next =
                    job && job->state == JobState::Submitted ? jobs.nextOf(job->demand.pipeline) : std::nullopt)
                consider(*next);
            return !job;
        });
        return chosen;
    }

    void claimJobs()
    {
        if (auto look = m_context.store.read(); claimable(look).empty())
            return;
        auto transaction = m_context.store.write();
        std::vector<std::pair<LiveJob, LogLevels>> claimed;
        for (const LiveJob& job : claimable(transaction)) {
            JobLifecycle(transaction, m_context.clock.now()).start(job, m_id);
            claimed.emplace_back(job, levelsOf(transaction, job));
        }
        const qint64 share = memoryShare(JobRepository(transaction).runningDemands(), machineCapacity());
        transaction.commit();
        if (m_jobs.empty())
            m_lastRecorded = std::chrono::steady_clock::now();
        const auto keeper = m_role == Role::OwnJobs ? std::optional(m_id) : std::nullopt;
        for (const auto& [job, levels] : claimed)
            m_jobs.emplace_back(m_context, job, levels, share, keeper, [this] { m_rounds.wake(); });
        runningJobs = static_cast<int>(m_jobs.size());
    }

    void recordProgress()
    {
        const auto now = std::chrono::steady_clock::now();
        if (now - m_lastRecorded < progressInterval)
            return;
        m_lastRecorded = now;
        std::vector<std::pair<JobId, JobProgress>> news;
        for (RunningJob& job : m_jobs) {
            if (auto progress = job.takeNews())
                news.emplace_back(job.job().id, std::move(*progress));
        }
        if (news.empty())
            return;
        auto transaction = m_context.store.write();
        for (const auto& [id, progress] : news) {
            if (const auto job = JobRepository(transaction).live(id); job && job->state == JobState::Running)
                JobRepository(transaction).record(id, progress);
        }
        transaction.commit();
    }

    Context m_context;
    const Role m_role;
    const OwnerId m_id = OwnerId::generate();
    const FileLock m_ownerLock;
    std::optional<FileLock> m_schedulerLock;
    std::optional<Scheduler> m_scheduler;
    Rounds m_rounds;
    std::atomic<bool> m_draining = false;
    Wakeup m_drained;
    std::optional<Time> m_nextAttempt; ///< Of the jobs that wait to be tried again.
    std::mutex m_mutex;
    std::vector<JobId> m_adopted;
    std::list<RunningJob> m_jobs;
    std::chrono::steady_clock::time_point m_lastRecorded;
    ChangeWatcher m_watcher;
};

Worker::Worker(Context context, Role role)
    : m_loop(std::make_unique<Loop>(context, role))
{
}

Worker::~Worker() = default;

JobId Worker::submit(const VersionId& version)
{
    return m_loop->submit(version);
}

void Worker::adopt(const JobId& job)
{
    m_loop->adopt(job);
}

void Worker::drain(Duration patience)
{
    m_loop->drain(patience);
}

int Worker::runningJobs() const
{
    return m_loop->runningJobs;
}

bool Worker::isScheduler() const
{
    return m_loop->isScheduler;
}

bool Worker::schedulerExists(Context context)
{
    return FileLock::isHeld(schedulerLockFile(context));
}

} // namespace penstock
