#include "engine/control/JobLogs.h"

#include "engine/control/Jobs.h"
#include "engine/store/Store.h"

namespace penstock {

LogReader JobLogs::open(const JobId& job)
{
    return LogReader(m_context.store.workspace().logFile(job));
}

JobDetails JobLogs::follow(const JobId& id, const LogFilter& filter, const LineVisitor& visit,
                           const std::function<void()>& onCaughtUp, std::stop_token stop)
{
    constexpr Duration pause(100);
    const auto hasEnded = [](const JobDetails& job) { return isFinished(job.state); };
    Jobs jobs(m_context);
    bool wantsMore = true;
    const auto show = [&](qint64 position, std::string_view line) {
        wantsMore = visit(position, line) && !stop.stop_requested();
        return wantsMore;
    };
    qint64 shown = 0;
    // The job is looked at before its log, so that the lines it ends with are not missed.
    for (JobDetails job = jobs.get(id);; job = jobs.watch(id, hasEnded, stop, pause)) {
        const LogReader log = open(id);
        log.read({shown, log.end()}, filter, show);
        shown = std::max(shown, log.end());
        if (hasEnded(job) || !wantsMore || stop.stop_requested())
            return job;
        onCaughtUp();
    }
}

QString linesBelowLevelText(qint64 lines)
{
    return lines == 1 ? "1 line was below its logger's level and was not kept."
                      : phrase("{} lines were below their logger's level and were not kept.", grouped(lines));
}

} // namespace penstock
