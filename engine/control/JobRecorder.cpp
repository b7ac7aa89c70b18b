#include "engine/control/JobRecorder.h"

namespace penstock {

JobRecorder::JobRecorder(const Clock& clock)
    : m_clock(clock)
{
}

void JobRecorder::countFrom(const std::vector<StepRecord>& earlier)
{
    const std::lock_guard lock(m_mutex);
    for (const StepRecord& step : earlier)
        m_earlierAttempts[step.name] = step.attempts;
}

void JobRecorder::inputsPinned(const std::map<QString, CatalogSnapshot>& inputs)
{
    const std::lock_guard lock(m_mutex);
    for (const auto& [inputId, catalog] : inputs)
        m_inputVersions[inputId] = catalog.version;
}

void JobRecorder::stepsPlanned(const std::vector<const Step*>& steps)
{
    const std::lock_guard lock(m_mutex);
    for (const Step* step : steps) {
        const auto position = static_cast<int>(m_steps.size());
        m_positions[step->name] = position;
        m_changed.insert(position);
        m_steps.push_back({.name = step->name, .kind = step->kind, .attempts = m_earlierAttempts[step->name]});
    }
}

void JobRecorder::stepStarted(const QString& step, std::function<std::optional<int>()> percentDone)
{
    const std::lock_guard lock(m_mutex);
    const int position = m_positions.at(step);
    StepRecord& record = m_steps[position];
    record.state = StepState::Running;
    record.started = record.started.value_or(m_clock.now());
    ++record.attempts;
    m_running[position] = std::move(percentDone);
    m_changed.insert(position);
}

void JobRecorder::stepEnded(const QString& step, StepState state, const Counters& counters)
{
    const std::lock_guard lock(m_mutex);
    const int position = m_positions.at(step);
    StepRecord& record = m_steps[position];
    record.state = state;
    record.counters = counters;
    record.percent.reset();
    if (record.started)
        record.ended = m_clock.now();
    m_running.erase(position);
    m_changed.insert(position);
}

void JobRecorder::measured(const Metrics& metrics)
{
    const std::lock_guard lock(m_mutex);
    for (const auto& [name, digits] : metrics)
        m_metrics[name] = digits;
}

std::optional<JobProgress> JobRecorder::takeNews(qint64 linesBelowLevel)
{
    const std::lock_guard lock(m_mutex);
    for (const auto& [position, percentDone] : m_running) {
        const auto percent = percentDone();
        if (percent && std::exchange(m_steps[position].percent, percent) != percent)
            m_changed.insert(position);
    }
    if (std::exchange(m_linesBelowLevel, linesBelowLevel) == linesBelowLevel && m_changed.empty())
        return std::nullopt;
    return progressOf(std::exchange(m_changed, {}));
}

JobProgress JobRecorder::everything(qint64 linesBelowLevel)
{
    const std::lock_guard lock(m_mutex);
    m_linesBelowLevel = linesBelowLevel;
    std::set<int> all;
    for (const auto& [name, position] : m_positions)
        all.insert(position);
    return progressOf(all);
}

JobProgress JobRecorder::progressOf(const std::set<int>& positions) const
{
    JobProgress progress{.inputVersions = m_inputVersions, .metrics = m_metrics, .linesBelowLevel = m_linesBelowLevel};
    for (const int position : positions)
        progress.steps[position] = m_steps[position];
    QStringList running;
    for (const auto& [position, percentDone] : m_running) {
        const StepRecord& step = m_steps[position];
        running << (step.percent ? phrase("{}, {} %", step.name, *step.percent) : step.name);
    }
    progress.activity = running.join(" · ");
    return progress;
}

} // namespace penstock
