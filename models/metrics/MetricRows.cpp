#include "models/metrics/MetricRows.h"

#include "models/Wording.h"

#include <QRegularExpression>

namespace penstock {

QString measurementText(Metric::Unit unit, const QString& digits)
{
    if (unit == Metric::Unit::Milliseconds)
        return durationText(Duration(digits.toLongLong()));
    if (unit == Metric::Unit::Bytes)
        return sizeText(digits.toLongLong());
    // In text, since a metric can have more digits than any of the machine's numbers.
    static const QRegularExpression beforeThousands(R"((?<=\d)(?=(\d{3})+\z))");
    QString whole = digits.section('.', 0, 0);
    const QString fraction = digits.sliced(whole.size());
    return digits.contains('e') ? digits : whole.replace(beforeThousands, ",") + fraction;
}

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
