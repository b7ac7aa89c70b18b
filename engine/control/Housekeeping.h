#pragma once

#include "engine/control/Context.h"
#include "engine/core/Retention.h"

#include <stop_token>

namespace penstock {

/// What a clean-up removed.
struct CleanUp {
    qint64 jobs = 0;
    qint64 logs = 0; ///< Of jobs that stay.
    qint64 catalogVersions = 0;
    qint64 stagingFolders = 0;
};

/// Removes what is older than the workspace keeps, and what crashes left behind. Safe beside jobs and queries.
class Housekeeping {
public:
    /// How often the process that holds the scheduler lock cleans up.
    static constexpr std::chrono::hours interval{1};

    explicit Housekeeping(Context context)
        : m_context(context)
    {
    }

    Retention retention();
    void setRetention(const Retention& retention);

    /// Works in short transactions, and leaves the rest for next time once `stop` is requested.
    CleanUp cleanUp(const std::stop_token& stop = {});

private:
    Context m_context;
};

/// "Removed 3 jobs and 1 staging folder.", or that there was nothing to remove.
QString cleanUpInWords(const CleanUp& removed);

} // namespace penstock
