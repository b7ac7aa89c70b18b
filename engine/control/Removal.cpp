#include "engine/control/Removal.h"

#include "engine/logging/JobLog.h"
#include "engine/store/JobHistory.h"

namespace penstock {

void removeWithJobs(Context context, const QString& what, const JobFilter& owned,
                    const std::function<void(Transaction&)>& removeRows)
{
    auto transaction = context.store.write();
    const StateCounts counts = JobHistory(transaction).countByState(owned);
    if (const qint64 live = counts[JobState::Submitted] + counts[JobState::Running]; live > 0)
        throw Refused(phrase("The {} has {} still to end. Cancel it first.", what, counted(live, "job")));
    const std::vector<JobId> jobs = JobHistory(transaction).ids(owned);
    removeRows(transaction);
    transaction.commit();
    for (const JobId& job : jobs)
        removeJobLog(context.store.workspace().logFile(job));
}

} // namespace penstock
