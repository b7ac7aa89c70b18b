#include "views/pipelines/VersionPanel.h"

#include "engine/control/Versions.h"
#include "views/forms/FormDialog.h"
#include "views/logs/LogLevelEditor.h"
#include "views/metrics/MetricsCard.h"
#include "views/pipelines/PipelineDialogs.h"
#include "views/widgets/Layouts.h"
#include "views/window/BrowserPage.h"

namespace penstock {

VersionPanel::VersionPanel(Console console)
    : m_console(console)
    , m_title(new Label({}, Label::Role::Subtitle, "versionTitle"))
    , m_state(new Badge("versionState"))
    , m_more(new MenuButton("More", "more"))
    , m_runWith(m_more->add("Run with other parameters…", "runWith", [this] { askForRun(m_console, this, m_facts); }))
    , m_delete(m_more->add("Delete version…", "deleteVersion", [this] { remove(); }))
    , m_configuration(new RowsModel({{"Setting"}, {"Value"}}, this))
    , m_logLevels(new LogLevelEditor(console.backend))
    , m_metrics(new MetricsCard(console))
    , m_action(console.backend)
{
    Table* facts = console.linked(makeFactsTable("configuration", "Configuration", m_configuration));
    fitToRows(facts, 1, 16);
    auto* configuration = new Card("Configuration", facts);
    configuration->body()->addStretch();
    m_logLevels->setMinimumHeight(380);
    m_metrics->setMinimumHeight(200);
    auto* content = new QWidget;
    QVBoxLayout* cards = column(content);
    cards->addWidget(new CardRow({configuration, m_logLevels}, 400), 2);
    cards->addWidget(m_metrics, 1);

    QVBoxLayout* layout = column(this);
    layout->addLayout(makeActions());
    layout->addWidget(scrolling(content), 1);
}

QLayout* VersionPanel::makeActions()
{
    QHBoxLayout* actions = row({m_title, m_state, nullptr, m_more});
    for (const QString& name : allWords<Operation>()) {
        const auto operation = fromWord<Operation>(name);
        m_operations[operation] = makeButton(title(operation), name, this, [this, operation] { operate(operation); });
        actions->addWidget(m_operations[operation]);
    }
    actions->addWidget(
        makeButton("View jobs", "viewJobs", this, [this] { m_console.navigator.open(jobsOf(m_facts.version.id)); }));
    actions->addWidget(makeButton(
        "Run now", "runNow", this, [this] { runNow(); }, ButtonRole::Primary));
    return actions;
}

void VersionPanel::display(const VersionFacts& facts)
{
    m_facts = facts;
    const Time now = m_console.backend.now();
    m_title->setText(phrase("{} v{}", facts.pipeline.name, facts.version.number));
    m_state->setLook(lookOf(facts.version.state));
    const std::vector<Operation> allowed =
        allowedOperations(facts.version.state, facts.version.activation.schedule.has_value());
    for (const auto& [operation, button] : m_operations)
        button->setVisible(std::ranges::count(allowed, operation) > 0);
    m_delete->setEnabled(facts.version.state == VersionState::Ready);
    m_runWith->setEnabled(!facts.parameters.empty());
    m_configuration->setRows(versionRows(facts, now));
    m_logLevels->setVersion(facts.version.id);
    m_metrics->setVersion(facts.version.id);
}

void VersionPanel::operate(Operation operation)
{
    if (m_action.isBusy())
        return;
    const auto work = [operation, id = m_facts.version.id](const Engine& engine) {
        Versions versions(engine);
        switch (operation) {
        case Operation::Activate:
            versions.activate(id);
            break;
        case Operation::Deactivate:
            versions.deactivate(id);
            break;
        case Operation::Cancel:
            versions.cancel(id);
            break;
        default:
            break;
        }
    };
    m_action.run(work, [] {});
}

void VersionPanel::runNow()
{
    if (m_action.isBusy())
        return;
    m_action.run([id = m_facts.version.id](const Engine& engine) { return Versions(engine).trigger(id); },
                 [this](const JobId& job) { m_console.navigator.open(placeOf(job)); });
}

void VersionPanel::remove()
{
    confirmDelete(m_console, this, m_title->text(),
                  phrase("The version will be lost, with the history and logs of {}. The data that it published stays.",
                         counted(m_facts.jobCount, "job")),
                  [id = m_facts.version.id](const Engine& engine) { Versions(engine).remove(id); });
}

} // namespace penstock
