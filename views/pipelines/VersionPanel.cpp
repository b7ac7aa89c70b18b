#include "views/pipelines/VersionPanel.h"

#include "models/ScheduleRows.h"
#include "views/logs/LogLevelEditor.h"
#include "views/metrics/MetricsCard.h"
#include "views/pipelines/VersionActions.h"
#include "views/widgets/Layouts.h"
#include "views/window/BrowserPage.h"

namespace penstock {

VersionPanel::VersionPanel(Console console)
    : m_console(console)
    , m_heading(row({}))
    , m_title(new Label({}, Label::Role::Subtitle, "versionTitle"))
    , m_state(new Badge("versionState"))
    , m_actions(new VersionActions(console))
    , m_configuration(new RowsModel({{"Setting"}, {"Value"}}, this))
    , m_logLevels(new LogLevelEditor(console.backend))
    , m_metrics(new MetricsCard(console))
    , m_skipped(new RowsModel(skippedColumns(), this))
    , m_skippedCard(new Card("Skipped times"))
{
    Table* facts = console.linked(makeFactsTable("configuration", "Configuration", m_configuration));
    fitToRows(facts, 1, 18);
    auto* configuration = new Card("Configuration", facts);
    configuration->body()->addStretch();
    auto* skipped = new Table("skipped", "Skipped times", m_skipped, {120, 120, 70, Table::stretch});
    fitToRows(skipped, 1, 5);
    m_skippedCard->body()->addWidget(skipped);
    m_logLevels->setMinimumHeight(380);
    m_metrics->setMinimumHeight(180);

    auto* content = new QWidget;
    QVBoxLayout* cards = column(content);
    cards->addWidget(new CardRow({configuration, m_logLevels}, 400), 2);
    cards->addWidget(m_skippedCard);
    cards->addWidget(m_metrics, 1);
    QVBoxLayout* layout = column(this);
    m_heading->addLayout(row({m_title, m_state, nullptr}), 1);
    m_heading->addWidget(m_actions, 0, Qt::AlignLeft);
    layout->addLayout(m_heading);
    layout->addWidget(scrolling(content), 1);
}

void VersionPanel::resizeEvent(QResizeEvent*)
{
    constexpr int roomForOneLine = 780;
    m_heading->setDirection(width() >= roomForOneLine ? QBoxLayout::LeftToRight : QBoxLayout::TopToBottom);
}

void VersionPanel::display(const VersionFacts& facts)
{
    const Time now = m_console.backend.now();
    m_title->setText(facts.title());
    m_state->setLook(lookOf(facts.version.state));
    m_actions->display(facts);
    m_configuration->setRows(versionRows(facts, now));
    m_logLevels->setVersion(facts.version.id);
    m_metrics->setVersion(facts.version.id);
    m_skipped->setRows(skippedRows(facts.skipped, now));
    m_skippedCard->setHidden(facts.skipped.empty());
}

} // namespace penstock
