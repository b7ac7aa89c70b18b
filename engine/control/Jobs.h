#pragma once

#include "engine/control/Context.h"
#include "engine/core/Job.h"

#include <functional>
#include <stop_token>

namespace penstock {

struct RetryRequest {
    /// From the start, on the pipeline's current version and inputs. Otherwise from the failed step, on the job's own.
    bool latest = false;
    std::map<QString, LogLevel> loggers; ///< For the new job alone.
};

/// The history of jobs, and the jobs that are still going.
class Jobs {
public:
    explicit Jobs(Context context)
        : m_context(context)
    {
    }

    qint64 count(const JobFilter& filter);
    std::vector<Job> list(const JobFilter& filter, const Page& page, const JobOrder& order = {});
    /// Where a job stands in `list`, if it is there.
    std::optional<qint64> position(const JobId& id, const JobFilter& filter, const JobOrder& order = {});
    JobDetails get(const JobId& id);
    /// By ID, unique ID prefix or logging URL.
    JobDetails find(const Scope& scope, const QString& reference);
    /// With its log. Refused unless it has finished.
    void remove(const JobId& id);

    /// Returns at once. A running job stops moments later, and can publish nothing from now on.
    void cancel(const JobId& id);
    /// Submits a new job for the same `$scheduledTime` as one that failed or was canceled. Refused where that would
    /// give a wrong result.
    JobId retry(const JobId& id, const RetryRequest& request = {});

    /// Shows `isDone` the job now and after each change, until it says yes or `stop` or the timeout comes.
    /// Returns the job as it was last seen.
    JobDetails watch(const JobId& id, const std::function<bool(const JobDetails&)>& isDone, std::stop_token stop = {},
                     std::optional<Duration> timeout = {});

private:
    Context m_context;
};

} // namespace penstock
