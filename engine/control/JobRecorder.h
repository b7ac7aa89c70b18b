#pragma once

#include "engine/runtime/Runtime.h"
#include "engine/store/JobRepository.h"

#include <mutex>
#include <set>

namespace penstock {

/// Gathers what happens in a running job, so that many events share one commit. For any thread.
class JobRecorder {
public:
    explicit JobRecorder(const Clock& clock);

    /// Steps go on counting their attempts from those of the job's earlier attempt.
    void countFrom(const std::vector<StepRecord>& earlier);
    void inputsPinned(const std::map<QString, CatalogSnapshot>& inputs);
    void stepsPlanned(const std::vector<const Step*>& steps);
    void stepStarted(const QString& step, std::function<std::optional<int>()> percentDone);
    void stepEnded(const QString& step, StepState state, const Counters& counters);
    void measured(const Metrics& metrics);

    /// What has changed since the last call, if anything has.
    std::optional<JobProgress> takeNews(qint64 linesBelowLevel);
    JobProgress everything(qint64 linesBelowLevel);

private:
    JobProgress progressOf(const std::set<int>& positions) const;

    const Clock& m_clock;
    std::mutex m_mutex;
    std::map<QString, qint64> m_inputVersions;
    std::map<QString, int> m_earlierAttempts;
    std::vector<StepRecord> m_steps;
    std::map<QString, int> m_positions;
    std::map<int, std::function<std::optional<int>()>> m_running;
    std::set<int> m_changed;
    Metrics m_metrics;
    qint64 m_linesBelowLevel = 0;
};

} // namespace penstock
