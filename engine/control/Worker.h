#pragma once

#include "engine/control/Context.h"
#include "engine/core/Job.h"

#include <memory>

namespace penstock {

/// Makes this process an owner of jobs: claims them, runs them on threads of its own and acts on requests for them.
class Worker {
public:
    enum class Role {
        OwnJobs, ///< Runs only the jobs that it is given.
        Scheduler, ///< Also fires schedules and runs every waiting job, whenever no other process does that.
    };

    Worker(Context context, Role role);
    /// Stops the jobs that it runs, and waits for that. Those that a person started end as canceled. The others count
    /// as interrupted, so that no tick is lost without an alert.
    ~Worker();
    Q_DISABLE_COPY_MOVE(Worker)

    /// Submits a job that no other process will claim while this one lives.
    JobId submit(const VersionId& version);
    /// Runs a submitted job when its turn comes, unless another process claims it first.
    void adopt(const JobId& job);

    /// Starts no further job, and waits for the running ones for at most `patience`.
    void drain(Duration patience);

    /// These two never wait.
    int runningJobs() const;
    bool isScheduler() const;

    /// Whether any process, this one included, claims waiting jobs.
    static bool schedulerExists(Context context);

private:
    class Loop;
    std::unique_ptr<Loop> m_loop;
};

} // namespace penstock
