#include "models/metrics/MetricRows.h"

namespace penstock {

TableColumns metricColumns()
{
    return {{"Of"}, {"Metric"}, {"Name in commands"}, {"Value", true}};
}

std::vector<TableRow> metricRows(const JobDetails& job)
{
    std::vector<TableRow> rows;
    for (const auto& [metric, digits] : measurementsOf(job)) {
        const bool isCustom = job.metrics.contains(metric.name);
        rows.push_back({metric.name,
                        {{metric.step.isEmpty() ? "The job" : metric.step},
                         {.text = metric.label, .strong = isCustom},
                         {.text = metric.name, .tone = Tone::Muted},
                         {.text = measurementText(metric.unit, digits), .toolTip = digits, .strong = isCustom}}});
    }
    return rows;
}

} // namespace penstock
