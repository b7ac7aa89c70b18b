#include "views/jobs/JobsPage.h"

#include "engine/control/Pipelines.h"
#include "engine/control/Versions.h"
#include "models/JobRows.h"

#include <QHeaderView>
#include <QShortcut>

namespace penstock {

JobsPage::JobsPage(Console console)
    : ConsolePage(console)
    , m_filters(new JobFilterBar(console, Period::All, Period::All))
    , m_count(new Label({}, Label::Role::Muted, "jobCount"))
    , m_onlyVersion(makeButton({}, "onlyVersion", this, [this] { m_console.navigator.open({"jobs"}); }))
    , m_jobs(new PagedModel(console.backend, jobColumns(), this))
    , m_table(makeJobTable(console, m_jobs))
    , m_versionName(console.backend)
{
    m_onlyVersion->setIcon(QIcon(":/icons/failed.svg"));
    m_onlyVersion->setIconSize({12, 12});
    m_onlyVersion->setToolTip("Show the jobs of all versions");
    m_onlyVersion->hide();
    QVBoxLayout* layout = column(this);
    layout->addLayout(row({new Label("Jobs", Label::Role::Title), m_count, nullptr, m_onlyVersion, m_filters}));
    layout->addWidget(new Card({}, m_table), 1);

    QHeaderView* header = m_table->horizontalHeader();
    header->setSectionsClickable(true);
    header->setSortIndicatorShown(true);
    connect(header, &QHeaderView::sectionClicked, this, &JobsPage::sortBy);
    new QShortcut(
        QKeySequence("Ctrl+S"), m_table, [this] { sortBy(m_table->currentIndex().column()); }, Qt::WidgetShortcut);
    m_table->setAccessibleDescription("Ctrl+S sorts by the current column.");
    connect(m_filters, &JobFilterBar::changed, this, &JobsPage::applyFilters);
    connect(m_jobs, &PagedModel::refreshed, this, [this] { m_count->setText(counted(m_jobs->rowCount(), "job")); });
}

void JobsPage::open(const QString& id)
{
    showVersion(id);
    m_filters->open();
    applyFilters();
}

void JobsPage::refresh()
{
    m_filters->refresh();
    m_jobs->refresh();
}

void JobsPage::sortBy(int column)
{
    if (const auto by = jobOrderOf(column)) {
        const bool usuallyDescending = by == JobOrder::By::Created || by == JobOrder::By::Duration;
        m_order = {*by, by == m_order.by ? !m_order.descending : usuallyDescending};
    }
    applyFilters();
}

void JobsPage::showVersion(const QString& id)
{
    const auto version = id.isEmpty() ? std::nullopt : std::optional(VersionId(id));
    if (std::exchange(m_version, version) == version)
        return;
    m_onlyVersion->hide();
    m_versionName.cancel();
    if (!version)
        return;
    m_filters->reset();
    m_versionName.run(
        [version](const Engine& engine) {
            const Version found = Versions(engine).get(*version);
            return std::pair(Pipelines(engine).get(found.pipeline).name, found.number);
        },
        [this](const std::pair<QString, int>& found) {
            const QString name = fontMetrics().elidedText(found.first, Qt::ElideRight, 130);
            m_onlyVersion->setText(withoutMnemonic(phrase("{} v{}", name, found.second)));
            m_onlyVersion->show();
        });
}

void JobsPage::applyFilters()
{
    for (int section = 0; section < m_jobs->columnCount(); ++section) {
        if (jobOrderOf(section) == m_order.by)
            m_table->horizontalHeader()->setSortIndicator(
                section, m_order.descending ? Qt::DescendingOrder : Qt::AscendingOrder);
    }
    JobSelection selection = m_filters->selection();
    selection.filter.version = m_version;
    m_table->setEmptyText(selection == JobSelection() ? "No jobs yet. Run a pipeline or an example, and it shows here."
                                                      : "No job matches the filters.");
    const std::pair wanted(selection, m_order);
    if (std::exchange(m_shown, wanted) == wanted)
        m_jobs->refresh();
    else
        m_jobs->setSource(jobSource(selection, m_order));
}

} // namespace penstock
