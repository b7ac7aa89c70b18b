#pragma once

#include "engine/core/Job.h"
#include "engine/core/Retention.h"
#include "engine/store/Store.h"

namespace penstock {

/// How long things are kept, and the removal of rows that are older. Paths are relative to the workspace.
class RetentionRepository : public Repository {
public:
    using Repository::Repository;

    Retention periods();
    void setPeriods(const Retention& periods);

    /// Removes up to `limit` jobs that ended before `time`, but never a pipeline's newest.
    std::vector<JobId> removeJobs(Time time, qint64 limit);
    /// When the job ended; `Time::max()` if it has not, or if a retry of it has not; nothing if there is no such job.
    std::optional<Time> endOfUse(const JobId& job);
    /// Removes those from before `time` that wait for no delivery.
    void removeAlerts(Time time);

    /// The oldest version that was the newest at `time` or later, or that an active version or a live job has pinned.
    qint64 oldestVersionToKeep(const Hrn& catalog, Time time);
    /// Removes the versions before `oldest`, and lists their files as expired. Returns how many versions went.
    qint64 removeVersions(const Hrn& catalog, qint64 oldest);
    std::vector<QString> expiredFiles(qint64 limit);
    void forgetExpiredFile(const QString& path);
    /// Whether any version has a file in the folder.
    bool hasFilesIn(const QString& folder);
};

} // namespace penstock
