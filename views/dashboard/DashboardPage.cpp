#include "views/dashboard/DashboardPage.h"

#include "models/JobRows.h"
#include "views/alerts/AlertDialog.h"
#include "views/dashboard/Examples.h"
#include "views/pipelines/PipelineDialogs.h"

namespace penstock {
namespace {

constexpr std::array statesByUrgency{JobState::Failed, JobState::Running, JobState::Submitted, JobState::Completed,
                                     JobState::Canceled};

BarChart::Content jobsOverTime(const Buckets& buckets, const JobStatistics& statistics, std::optional<JobState> only)
{
    BarChart::Content content{.unit = "Jobs"};
    for (qsizetype index = 0; index < std::ssize(statistics.buckets); ++index) {
        // The first bucket starts at no round time, and moves with the clock.
        BarChart::Bar bar{.label = index == 0 ? QString() : buckets.labels[index]};
        QStringList lines{"From " + toLocal(buckets.starts[index]).toString("d MMM yyyy HH:mm t")};
        for (const JobState state : statesByUrgency) {
            const qint64 count = statistics.buckets[index][state];
            if (count > 0 && only.value_or(state) == state) {
                bar.values[state] = static_cast<double>(count);
                lines << grouped(count) + ' ' + word(state);
            }
        }
        if (bar.values.empty())
            lines << "No jobs";
        bar.toolTip = lines.join('\n');
        content.bars.push_back(bar);
    }
    return content;
}

} // namespace

struct DashboardPage::Summary {
    bool hasPipelines = false;
    Buckets buckets;
    JobStatistics statistics;
};

DashboardPage::DashboardPage(Console console)
    : ConsolePage(console)
    , m_filters(new JobFilterBar(console, Period::Day, Period::Year))
    , m_examples(makeExamplesButton(console, this))
    , m_chart(new BarChart("jobsOverTime", "Jobs over time"))
    , m_chartCard(new Card("Jobs", m_chart))
    , m_pipelines(new PagedModel(console.backend, overviewColumns(), this))
    , m_jobs(new PagedModel(console.backend, jobColumns(), this))
    , m_welcome(makeWelcome())
    , m_overview(makeOverview())
    , m_summary(console.backend)
{
    QVBoxLayout* layout = column(this);
    layout->addLayout(row({new Label("Dashboard", Label::Role::Title), nullptr, m_filters, m_examples}));
    layout->addWidget(m_welcome, 1);
    layout->addWidget(m_overview, 1);
    layout->addStretch();
    m_welcome->hide();
    m_overview->hide();
    connect(m_filters, &JobFilterBar::changed, this, &DashboardPage::applyFilters);
}

QWidget* DashboardPage::makeWelcome()
{
    auto* content = new QWidget;
    content->setFixedWidth(620);
    QVBoxLayout* texts = column(content);
    texts->addStretch(1);
    texts->addWidget(new Label("No pipelines yet", Label::Role::Subtitle));
    texts->addWidget((new Label("Run an example to see a job from start to end, or make a pipeline from a folder with "
                                "a pipeline.yaml.",
                                Label::Role::Muted))
                         ->wrapping());
    texts->addWidget(new ExampleList(m_console));
    texts->addLayout(
        row({makeButton(
                 "New pipeline", "newPipeline", this, [this] { askForPipeline(m_console, this); }, ButtonRole::Primary),
             nullptr}));
    texts->addStretch(2);
    auto* welcome = named(new QWidget, "welcome", "Getting started");
    welcome->setLayout(row({nullptr, content, nullptr}));
    return welcome;
}

QWidget* DashboardPage::makeOverview()
{
    QHBoxLayout* tiles = row({}, cardGap);
    for (const JobState state : statesByUrgency) {
        StateTile* tile = m_tiles.emplace_back(new StateTile(state));
        tiles->addWidget(tile, 1);
        connect(tile, &StateTile::clicked, this,
                [this, state](bool checked) { m_filters->setState(checked ? std::optional(state) : std::nullopt); });
    }
    auto* pipelines = new Table("pipelines", "Pipelines", m_pipelines, {Table::stretch, 60, 156, Table::stretch});
    pipelines->setEmptyText("No pipeline matches the filters.");
    pipelines->onOpen([this](const QString& key) { m_console.navigator.open(placeOf(PipelineId(key))); });

    QHBoxLayout* middle = row({}, cardGap);
    middle->addWidget(new Card("Pipelines", m_console.linked(pipelines)), 4);
    middle->addWidget(new Card("Alerts", makeAlertTable(m_console, false)), 3);

    auto* overview = new QWidget;
    QVBoxLayout* layout = column(overview);
    m_chart->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Ignored);
    layout->addLayout(tiles);
    layout->addWidget(m_chartCard, 5);
    layout->addLayout(middle, 6);
    layout->addWidget(new Card("Recent jobs", makeJobTable(m_console, m_jobs)), 7);
    return overview;
}

void DashboardPage::open(const QString&)
{
    m_filters->open();
    applyFilters();
}

void DashboardPage::refresh()
{
    m_filters->refresh();
    m_summary.repeat();
    m_pipelines->refresh();
    m_jobs->refresh();
}

void DashboardPage::applyFilters()
{
    const JobSelection selection = m_filters->selection();
    if (std::exchange(m_shown, selection) == selection)
        return refresh();
    for (StateTile* tile : m_tiles)
        tile->setChecked(selection.filter.state == tile->state());
    m_pipelines->setSource(overviewSource(selection.filter));
    m_jobs->setSource(jobSource(selection));
    m_summary.run(
        [selection](const Engine& engine) {
            const Time now = engine.clock().now();
            const Buckets buckets = bucketsOf(selection.period, now);
            Dashboard dashboard(engine);
            return Summary{dashboard.pipelineCount({.project = selection.filter.project}) > 0, buckets,
                           dashboard.statistics(selection.at(now), buckets.starts)};
        },
        [this](const Summary& summary) { display(summary); });
}

void DashboardPage::display(const Summary& summary)
{
    m_welcome->setHidden(summary.hasPipelines);
    for (QWidget* part : std::initializer_list<QWidget*>{m_overview, m_filters, m_examples})
        part->setVisible(summary.hasPipelines);
    for (StateTile* tile : m_tiles)
        tile->setStatistics(summary.statistics, m_console.backend.now());
    m_chartCard->setTitle("Jobs per " + summary.buckets.unit);
    m_chart->setContent(jobsOverTime(summary.buckets, summary.statistics, m_shown->filter.state));
}

} // namespace penstock
