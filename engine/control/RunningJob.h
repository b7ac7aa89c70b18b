#pragma once

#include "engine/control/Context.h"
#include "engine/control/JobRecorder.h"
#include "engine/logging/JobLog.h"

#include <thread>

namespace penstock {

/// One claimed job, on a thread of its own: pins its inputs, runs it, and commits its end together with its output.
class RunningJob : private JobHost {
public:
    /// Calls `onEnded`, from that thread, once `hasEnded` is true. A further attempt is kept for `keeper`.
    RunningJob(Context context, const LiveJob& job, const LogLevels& levels, qint64 memoryShare,
               std::optional<OwnerId> keeper, std::function<void()> onEnded);
    /// Stops the job, and waits for that.
    ~RunningJob() override;

    const LiveJob& job() const { return m_job; }
    bool hasEnded() const { return m_ended; }

    void stop() { m_stop.request_stop(); }
    void setLevels(const LogLevels& levels) { m_log.setLevels(levels); }
    void setMemoryShare(qint64 bytes) { m_memoryShare = bytes; }
    std::optional<JobProgress> takeNews() { return m_recorder.takeNews(m_log.linesBelowLevel()); }

private:
    void run(const std::stop_token& closing);
    JobPlan makePlan();
    JobOutcome runAndPlaceOutput();
    void keepResults(const JobOutcome& outcome);
    JobEnd endFor(const LiveJob& job, const JobOutcome& outcome);
    void commitEnd(const JobOutcome& outcome);
    JobOutcome failure(const std::exception& error);

    void stepsPlanned(const std::vector<const Step*>& steps) override;
    void stepStarted(const QString& step, std::function<std::optional<int>()> percentDone) override;
    void stepEnded(const QString& step, StepState state, const Counters& counters) override;
    void measured(const Metrics& metrics) override { m_recorder.measured(metrics); }
    qint64 memoryShare() const override { return m_memoryShare; }
    QString secret(const QString& name) override;

    Context m_context;
    const LiveJob m_job;
    const std::optional<OwnerId> m_keeper;
    CatalogStorage m_catalogs;
    JobLog m_log;
    JobRecorder m_recorder;
    std::vector<FileLock> m_leases;
    std::optional<JobId> m_resumed;
    std::optional<Hrn> m_output;
    std::stop_source m_stop;
    std::atomic<qint64> m_memoryShare;
    std::atomic<bool> m_ended = false;
    std::jthread m_thread;
};

} // namespace penstock
