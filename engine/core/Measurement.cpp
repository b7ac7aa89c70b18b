#include "engine/core/Measurement.h"

#include "engine/core/Counters.h"

#include <QLocale>
#include <QRegularExpression>

namespace penstock {
namespace {

/// Adds the standard metrics of the job, or of one step.
class StandardMetrics {
public:
    StandardMetrics(std::vector<Measurement>& all, QString step)
        : m_all(all)
        , m_step(std::move(step))
    {
    }

    void addTimes(std::optional<Time> due, std::optional<Time> started, std::optional<Time> ended)
    {
        // The clock can be set back in between.
        const auto span = [](Time from, Time until) { return std::max<qint64>((until - from).count(), 0); };
        if (started && ended)
            add("duration_ms", "Duration", Metric::Unit::Milliseconds, span(*started, *ended));
        if (due && started)
            add("waiting_ms", "Waiting time", Metric::Unit::Milliseconds, span(*due, *started));
    }

    void add(const QString& key, const QString& label, Metric::Unit unit, qint64 value)
    {
        const QString name = m_step.isEmpty() ? "job." + key : phrase("step.{}.{}", m_step, key);
        m_all.push_back({{name, label, m_step, unit}, QString::number(value)});
    }

private:
    std::vector<Measurement>& m_all;
    QString m_step;
};

} // namespace

std::vector<Measurement> measurementsOf(const JobDetails& job)
{
    std::vector<Measurement> all;
    StandardMetrics ofJob(all, {});
    ofJob.addTimes(job.created, job.started, job.ended);
    if (job.started && job.ended) {
        qint64 bytes = 0;
        for (const StepRecord& step : job.steps)
            bytes += step.counters.contains(bytesOut) ? step.counters.at(bytesOut) : 0;
        ofJob.add("rows_published", "Rows published", Metric::Unit::None, job.rowsPublished);
        ofJob.add("bytes_written", "Bytes written", Metric::Unit::Bytes, bytes);
    }
    for (const auto& [name, digits] : job.metrics)
        all.push_back({{name, name}, digits});
    for (const StepRecord& step : job.steps) {
        StandardMetrics ofStep(all, step.name);
        ofStep.addTimes(job.started, step.started, step.ended);
        for (const auto& [counter, value] : step.counters) {
            if (counter == bytesOut)
                ofStep.add(counter, "Bytes written", Metric::Unit::Bytes, value);
            else
                ofStep.add(counter, counter == recordsOut ? "Rows" : counter, Metric::Unit::None, value);
        }
    }
    return all;
}

QString measurementText(Metric::Unit unit, const QString& digits)
{
    if (unit == Metric::Unit::Milliseconds)
        return durationText(Duration(digits.toLongLong()));
    if (unit == Metric::Unit::Bytes)
        return QLocale(QLocale::English).formattedDataSize(digits.toLongLong(), 1, QLocale::DataSizeSIFormat);
    // In text, since a metric can have more digits than any of the machine's numbers.
    static const QRegularExpression beforeThousands(R"((?<=\d)(?=(\d{3})+\z))");
    QString whole = digits.section('.', 0, 0);
    const QString fraction = digits.sliced(whole.size());
    return digits.contains('e') ? digits : whole.replace(beforeThousands, ",") + fraction;
}

} // namespace penstock
