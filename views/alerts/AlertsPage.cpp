#include "views/alerts/AlertsPage.h"

#include "engine/control/AlertRules.h"
#include "engine/control/Alerts.h"
#include "models/alerts/AlertRows.h"
#include "views/alerts/AlertDialog.h"
#include "views/alerts/ChannelCard.h"
#include "views/alerts/RuleDialogs.h"

namespace penstock {
namespace {

QPushButton* enabledBySelection(QPushButton* button, const Table* table)
{
    button->setEnabled(false);
    QObject::connect(table, &Table::selectedKeyChanged, button,
                     [button, table] { button->setEnabled(!table->selectedKey().isEmpty()); });
    return button;
}

} // namespace

AlertsPage::AlertsPage(Console console)
    : ConsolePage(console)
    , m_rules(new RowsModel(ruleColumns(), this))
    , m_mutes(new RowsModel(muteColumns(), this))
    , m_muteCard(makeMutes())
    , m_rows(console.backend)
    , m_action(console.backend)
{
    QVBoxLayout* side = column();
    side->addWidget(makeRules(), 1);
    side->addWidget(m_muteCard);
    QHBoxLayout* settings = row({}, cardGap);
    settings->addWidget(new ChannelCard(console), 1);
    settings->addLayout(side, 1);

    QVBoxLayout* layout = column(this);
    layout->addLayout(row({new Label("Alerts", Label::Role::Title), nullptr,
                           makeButton("Mute a pipeline…", "mute", this, [this] { askToMute(m_console, this); })}));
    layout->addLayout(settings, 2);
    layout->addWidget(new Card("History", makeAlertTable(console, true)), 3);
    m_muteCard->hide();
}

Card* AlertsPage::makeRules()
{
    auto* table = new Table("rules", "Rules", m_rules, {108, Table::stretch, Table::stretch, Table::stretch});
    table->setEmptyText("Failures need no rule. Add one for a late job, a metric or a query.");
    const auto askToDelete = [this, table] {
        confirmDelete(m_console, this, "the rule " + table->currentIndex().siblingAtColumn(1).data().toString(),
                      "It will fire no more. Its alerts stay in the history.",
                      [id = RuleId(table->selectedKey())](const Engine& engine) { AlertRules(engine).remove(id); });
    };
    auto* card = new Card("Rules", table);
    card->addAction(
        enabledBySelection(makeButton("Delete", "deleteRule", this, askToDelete, ButtonRole::Danger), table));
    card->addAction(makeButton("New rule", "newRule", this, [this] { askForRule(m_console, this); }));
    return card;
}

Card* AlertsPage::makeMutes()
{
    auto* table = new Table("mutes", "Muted pipelines", m_mutes, {Table::stretch, 150});
    table->setFixedHeight(3 * Table::rowHeight);
    const auto unmute = [this, table] {
        m_action.run([id = PipelineId(table->selectedKey())](const Engine& engine) { Alerts(engine).unmute(id); },
                     [] {});
    };
    auto* card = new Card("Muted", table);
    card->addAction(enabledBySelection(makeButton("Unmute", "unmute", this, unmute), table));
    return card;
}

void AlertsPage::open(const QString&)
{
    m_rows.run([scope = m_console.navigator.scope()](
                   const Engine& engine) { return std::pair(ruleRows(engine, scope), muteRows(engine, scope)); },
               [this](const auto& rows) {
                   m_rules->setRows(rows.first);
                   m_mutes->setRows(rows.second);
                   m_muteCard->setHidden(rows.second.empty());
               });
}

void AlertsPage::refresh()
{
    m_rows.repeat();
}

} // namespace penstock
