#include "engine/workflow/MeasureStep.h"

namespace penstock {
namespace {

std::optional<QString> metricValue(const CustomMetric& metric, TableSession& tables)
{
    try {
        return tables.number(metric.query.text);
    } catch (const Canceled&) {
        throw;
    } catch (const Error& error) {
        throw Failed(metric.query.where, phrase("The metric {} failed. {}", metric.name, error.message()));
    }
}

} // namespace

void measureStep(StepContext& context)
{
    if (const auto bytes = context.tables.bytesOf(context.step.name); bytes && context.counters.contains(recordsOut))
        context.counters[bytesOut] = *bytes;

    Metrics values;
    for (const CustomMetric& metric : context.step.metrics) {
        const auto digits = metricValue(metric, context.tables);
        if (digits && digits->back().isDigit()) { // Unlike inf and nan.
            context.log.log(LogLevel::Info, "The metric {} is {}.", metric.name, *digits);
            values[metric.name] = *digits;
        } else {
            context.log.log(LogLevel::Warn, "The metric {} is {}, so the job has no value for it.", metric.name,
                            digits.value_or("NULL"));
        }
    }
    if (!values.empty())
        context.run.listener.measured(values);
}

} // namespace penstock
