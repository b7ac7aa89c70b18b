#include "engine/control/MetricHistory.h"

#include "engine/store/JobHistory.h"

#include <QSet>

namespace penstock {

VersionMetrics MetricHistory::of(const VersionId& version, const QStringList& names, int lastJobs)
{
    if (lastJobs > maxJobs)
        throw Invalid(phrase("Metrics are listed for up to {} jobs at a time.", grouped(maxJobs)));
    auto transaction = m_context.store.read();
    JobHistory history(transaction);
    VersionMetrics result{.chosen = names};
    QSet<QString> seen;
    for (const Job& job : history.list({.version = version, .until = Time::max()}, {0, lastJobs})) {
        if (!job.started)
            continue;
        Metrics values;
        for (const auto& [metric, digits] : measurementsOf(history.get(job.id))) {
            if (!seen.contains(metric.name)) {
                seen.insert(metric.name);
                result.known.push_back(metric);
                if (names.isEmpty() && metric.step.isEmpty())
                    result.chosen << metric.name;
            }
            if (result.chosen.contains(metric.name))
                values[metric.name] = digits;
        }
        result.jobs.push_back({job, std::move(values)});
    }
    return result;
}

} // namespace penstock
