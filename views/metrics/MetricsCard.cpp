#include "views/metrics/MetricsCard.h"

#include "models/metrics/MetricRows.h"
#include "views/widgets/BarChart.h"

namespace penstock {
namespace {

QString metricTitle(const Metric& metric)
{
    return metric.step.isEmpty() ? metric.label : phrase("{}: {}", metric.step, metric.label);
}

/// What one unit of the vertical axis stands for, and is called.
std::pair<double, QString> metricScale(const Metric& metric, double highest)
{
    using Scale = std::pair<double, QString>;
    if (metric.unit == Metric::Unit::Milliseconds)
        return highest < 3e3 ? Scale(1, "ms") : highest < 3e5 ? Scale(1e3, "Seconds") : Scale(6e4, "Minutes");
    if (metric.unit == Metric::Unit::Bytes) {
        return highest < 3e3 ? Scale(1, "Bytes")
            : highest < 3e6  ? Scale(1e3, "kB")
            : highest < 3e9  ? Scale(1e6, "MB")
                             : Scale(1e9, "GB");
    }
    return {1, metric.label};
}

BarChart::Content metricBars(const VersionMetrics& history, const Metric& metric, Time now)
{
    double highest = 0;
    for (const auto& [job, values] : history.jobs)
        highest = std::max(highest, values.contains(metric.name) ? values.at(metric.name).toDouble() : 0);
    const auto [unit, unitName] = metricScale(metric, highest);

    BarChart::Content content{.unit = unitName, .leastSlots = 20};
    for (auto entry = history.jobs.rbegin(); entry != history.jobs.rend(); ++entry) {
        const auto& [job, values] = *entry;
        const bool has = values.contains(metric.name);
        const QString toolTip = phrase("{}: {}\nJob {} · {} · {}", metricTitle(metric),
                                       has ? measurementText(metric.unit, values.at(metric.name)) : "no value",
                                       job.id.brief(), title(job.state), exactTimeText(*job.started));
        const double height = has ? values.at(metric.name).toDouble() / unit : 0;
        content.bars.push_back({timeText(*job.started, now), toolTip, placeOf(job.id).link(), {{job.state, height}}});
    }
    return content;
}

} // namespace

MetricsCard::MetricsCard(Console console)
    : Card("Metrics")
    , m_console(console)
    , m_metric(new Choice("metric", "Metric to chart", {{jobDurationMetric, "Duration"}}))
    , m_chart(console.linked(new BarChart("metricChart", "The metric over the last jobs")))
    , m_noJobs(
          new Label("Durations, rows and custom metrics are charted here once a job has ended.", Label::Role::Muted))
    , m_history(console.backend)
{
    setObjectName("metricsCard");
    m_metric->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    m_metric->setMaxVisibleItems(20);
    addAction(m_metric);
    body()->addWidget(m_chart, 1);
    body()->addWidget(m_noJobs, 1, Qt::AlignCenter);
    m_noJobs->hide();
    connect(m_metric, &QComboBox::currentIndexChanged, this, &MetricsCard::load);
    keepLive(this, console.backend, [this] { m_history.repeat(); });
}

void MetricsCard::setVersion(const VersionId& version)
{
    if (std::exchange(m_version, version) != version)
        load();
}

void MetricsCard::load()
{
    const auto read = [version = m_version, name = m_metric->key()](const Engine& engine) {
        return MetricHistory(engine).of(version, {name});
    };
    m_history.run(read, std::bind_front(&MetricsCard::display, this));
}

void MetricsCard::display(const VersionMetrics& history)
{
    const qint64 jobs = std::ssize(history.jobs);
    m_metric->setVisible(jobs > 0);
    m_chart->setVisible(jobs > 0);
    m_noJobs->setVisible(jobs == 0);
    if (jobs == 0)
        return setTitle("Metrics");
    std::vector<Choice::Option> options;
    for (const Metric& known : history.known)
        options.push_back({known.name, metricTitle(known)});
    // Loads again if the chosen metric is not among them.
    m_metric->setOptions(options);
    const auto metric = std::ranges::find(history.known, history.chosen.first(), &Metric::name);
    if (metric == history.known.end())
        return;
    setTitle(phrase("{} of the last {}", metricTitle(*metric), jobs == 1 ? "job" : counted(jobs, "job")));
    m_chart->setContent(metricBars(history, *metric, m_console.backend.now()));
}

} // namespace penstock
