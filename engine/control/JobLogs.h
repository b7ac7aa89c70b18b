#pragma once

#include "engine/control/Context.h"
#include "engine/core/Job.h"
#include "engine/logging/LogReader.h"

namespace penstock {

/// Reading jobs' logs, whichever process writes them.
class JobLogs {
public:
    explicit JobLogs(Context context)
        : m_context(context)
    {
    }

    /// The log as it is now: to page through, search, save, or take the last lines of.
    LogReader open(const JobId& job);

    /// Shows `visit` the lines that are there and those that come, until the job has ended, `visit` returns false or
    /// `stop` comes. Calls `onCaughtUp` before each wait. Returns the job as it was last seen.
    JobDetails follow(const JobId& id, const LogFilter& filter, const LineVisitor& visit,
                      const std::function<void()>& onCaughtUp, std::stop_token stop = {});

private:
    Context m_context;
};

/// "18 lines were below their logger's level and were not kept."
QString linesBelowLevelText(qint64 lines);

} // namespace penstock
