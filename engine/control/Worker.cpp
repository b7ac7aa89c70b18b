#include "engine/control/Worker.h"

#include "engine/control/Alerting.h"
#include "engine/control/JobLifecycle.h"
#include "engine/control/Recovery.h"
#include "engine/control/RunningJob.h"
#include "engine/store/ChangeWatcher.h"
#include "engine/store/LogLevelRepository.h"
#include "engine/store/VersionRepository.h"
#include "engine/system/Machine.h"
#include "engine/system/Wakeup.h"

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

} // namespace

/// The thread that does a worker's rounds. It sleeps until a commit, the end of a job or a timer has news for it.
class Worker::Loop {
public:
    Loop(Context context, Role role)
        : m_context(context)
        , m_role(role)
        , m_ownerLock(FileLock::take(ownerLockFile(context.store.workspace(), m_id)))
        , m_watcher(context.store.workspace(), [this] { m_wakeup.ring(); })
    {
        takeSchedulerLock();
        m_thread = std::jthread([this](const std::stop_token& stop) { run(stop); });
    }

    ~Loop()
    {
        m_thread = {};
        for (RunningJob& job : m_jobs)
            job.stop();
        m_jobs.clear();
        QFile::remove(ownerLockFile(m_context.store.workspace(), m_id));
    }

    JobId submit(const VersionId& version)
    {
        auto transaction = m_context.store.write();
        JobId job = JobLifecycle(transaction, m_context.clock.now())
                        .submit(VersionRepository(transaction).get(version), {}, m_id);
        transaction.commit();
        adopt(job);
        return job;
    }

    void adopt(const JobId& job)
    {
        const std::lock_guard lock(m_mutex);
        m_adopted.push_back(job);
        m_wakeup.ring();
    }

    std::atomic<int> runningJobs = 0;
    std::atomic<bool> isScheduler = false;

private:
    void run(const std::stop_token& stop)
    {
        QString lastProblem;
        while (!stop.stop_requested()) {
            std::optional<Duration> timeout = lockInterval;
            try {
                timeout = round();
                lastProblem.clear();
            } catch (const std::exception& error) {
                // Such as a full disk: the next round tries again.
                if (std::exchange(lastProblem, error.what()) != error.what())
                    qWarning("%s", error.what());
            }
            m_wakeup.wait(stop, timeout);
        }
    }

    /// Returns how long to sleep if nothing happens.
    std::optional<Duration> round()
    {
        m_jobs.remove_if([](const RunningJob& job) { return job.hasEnded(); });
        runningJobs = static_cast<int>(m_jobs.size());
        const bool othersOwnJobs = passOnRequests();
        takeSchedulerLock();
        if (othersOwnJobs)
            recoverInterruptedJobs(m_context);
        claimJobs();
        recordProgress();
        if (!m_jobs.empty())
            return progressInterval;
        const bool awaitsLock = othersOwnJobs || (m_role == Role::Scheduler && !isScheduler);
        return awaitsLock ? std::optional(lockInterval) : std::nullopt;
    }

    void takeSchedulerLock()
    {
        if (m_role == Role::Scheduler && !m_schedulerLock) {
            m_schedulerLock = FileLock::tryTake(schedulerLockFile(m_context));
            isScheduler = m_schedulerLock.has_value();
            if (isScheduler)
                m_alerting.emplace(m_context);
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
            job.setLevels(LogLevelRepository(transaction).of(job.job().version));
            job.setMemoryShare(share);
        }
        return std::ranges::any_of(owned, [&](const LiveJob& job) { return job.owner != m_id; });
    }

    std::vector<LiveJob> claimable(Transaction& transaction)
    {
        JobRepository jobs(transaction);
        std::vector<Demand> running = jobs.runningDemands();
        std::vector<LiveJob> chosen;
        const auto consider = [&](const LiveJob& job) {
            if (job.owner.value_or(m_id) == m_id && !reasonToWait(job.demand, running, machineCapacity())) {
                chosen.push_back(job);
                running.push_back(job.demand);
            }
            return std::ssize(running) < machineCapacity().jobSlots;
        };
        if (isScheduler)
            jobs.visitQueue(consider);

        // A pipeline's jobs run in order, so those ahead of an adopted one are taken on too.
        const std::lock_guard lock(m_mutex);
        std::erase_if(m_adopted, [&](const JobId& id) {
            const auto job = jobs.live(id);
            const bool waits = job && job->state == JobState::Submitted;
            if (waits)
                consider(jobs.nextOf(job->demand.pipeline).value());
            return !waits;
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
            claimed.emplace_back(job, LogLevelRepository(transaction).of(job.version));
        }
        const qint64 share = memoryShare(JobRepository(transaction).runningDemands(), machineCapacity());
        transaction.commit();
        if (m_jobs.empty())
            m_lastRecorded = std::chrono::steady_clock::now();
        for (const auto& [job, levels] : claimed)
            m_jobs.emplace_back(m_context, job, levels, share, [this] { m_wakeup.ring(); });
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
            if (JobRepository(transaction).live(id))
                JobRepository(transaction).record(id, progress);
        }
        transaction.commit();
    }

    Context m_context;
    const Role m_role;
    const OwnerId m_id = OwnerId::generate();
    const FileLock m_ownerLock;
    std::optional<FileLock> m_schedulerLock;
    std::optional<Alerting> m_alerting;
    Wakeup m_wakeup;
    std::mutex m_mutex;
    std::vector<JobId> m_adopted;
    std::list<RunningJob> m_jobs;
    std::chrono::steady_clock::time_point m_lastRecorded;
    ChangeWatcher m_watcher;
    std::jthread m_thread;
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
