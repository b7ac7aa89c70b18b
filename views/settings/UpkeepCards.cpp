#include "views/settings/UpkeepCards.h"

#include "engine/control/Backups.h"
#include "engine/control/Housekeeping.h"
#include "views/forms/Fields.h"
#include "views/widgets/Layouts.h"

using namespace std::chrono_literals;

namespace penstock {
namespace {

struct KeptThing {
    const char* name;
    const char* label;
    const char* since;
    std::optional<Duration> Retention::*period;
};

constexpr std::array keptThings{
    KeptThing{"keepJobs", "Jobs and alerts", "after they end", &Retention::jobs},
    KeptThing{"keepLogs", "Logs", "after their job ends", &Retention::logs},
    KeptThing{"keepVersions", "Catalog versions", "after the next version is made", &Retention::catalogVersions},
};

QString keptText(const KeptThing& thing, std::optional<Duration> period)
{
    if (!period)
        return "For ever";
    return phrase("{} {}", *period % 24h == 0ms ? counted(*period / 24h, "day") : durationText(*period), thing.since);
}

QLineEdit* addFolderField(FormDialog* dialog, const QString& folder)
{
    auto* editor = named(new QLineEdit(folder), "folder", {});
    dialog->form()->addField("Folder", editor, makeBrowseButton("Folder…", editor, Pick::Folder))->setCheck([editor] {
        if (editor->text().trimmed().isEmpty())
            throw Invalid("Choose a folder.");
    });
    return editor;
}

} // namespace

RetentionCard::RetentionCard(Console console)
    : Card("Retention")
    , m_console(console)
    , m_periods(new RowsModel({{"What"}, {"Kept"}}, this))
    , m_change(makeButton("Change…", "changeRetention", this, [this] { change(); }))
    , m_outcome(new Label({}, Label::Role::Muted, "cleanUpOutcome"))
    , m_reading(console.backend)
{
    addAction(m_outcome);
    addAction(makeButton("Clean up now…", "cleanUp", this, [this] { cleanUp(); }));
    addAction(m_change);
    m_change->setEnabled(false);
    auto* table = new Table("retention", "Retention", m_periods, {170, Table::stretch});
    fitToRows(table, keptThings.size(), keptThings.size());
    body()->addWidget(table);
    m_reading.run([](const Engine& engine) { return Housekeeping(engine).retention(); },
                  std::bind_front(&RetentionCard::display, this));
    keepLive(this, console.backend, [this] { m_reading.repeat(); });
}

void RetentionCard::display(const Retention& retention)
{
    m_retention = retention;
    std::vector<TableRow> rows;
    for (const KeptThing& thing : keptThings)
        rows.push_back(
            {thing.name, {{.text = thing.label, .strong = true}, {keptText(thing, retention.*thing.period)}}});
    m_periods->setRows(rows);
    m_change->setEnabled(true);
}

void RetentionCard::change()
{
    auto* dialog = new FormDialog(m_console, this, "retentionDialog", "Retention", "Save");
    dialog->addNote("What is older than its period will be lost at the next clean-up, within an hour. A catalog's "
                    "newest version always stays. Write a period such as 90d or 12h, or forever.");
    std::vector<QLineEdit*> editors;
    for (const KeptThing& thing : keptThings) {
        editors.push_back(dialog->form()->addText(thing.label, thing.name, {}, &parseRetentionPeriod));
        editors.back()->setText(retentionPeriodText(m_retention.*thing.period));
    }
    dialog->onSubmit([dialog, editors] {
        Retention retention;
        for (size_t index = 0; index < editors.size(); ++index)
            retention.*keptThings.at(index).period = parseRetentionPeriod(editors[index]->text());
        dialog->perform([retention](const Engine& engine) { Housekeeping(engine).setRetention(retention); }, [] {});
    });
    dialog->open();
}

void RetentionCard::cleanUp()
{
    auto* dialog = new FormDialog(m_console, this, "cleanUpDialog", "Clean up now?", "Clean up", ButtonRole::Danger);
    dialog->addNote("Jobs, logs and catalog versions that are older than their periods will be lost. A running engine "
                    "does the same every hour.");
    dialog->onSubmit([this, dialog] {
        dialog->perform(
            [](const Engine& engine, const std::stop_token& stop) { return Housekeeping(engine).cleanUp(stop); },
            [this](const CleanUp& removed) { m_outcome->setText(cleanUpInWords(removed)); });
    });
    dialog->open();
}

BackupCard::BackupCard(Console console)
    : Card("Backup")
    , m_console(console)
    , m_outcome((new Label("A backup is a workspace of its own, copied at one moment while jobs go on.",
                           Label::Role::Muted, "backupOutcome"))
                    ->wrapping())
    , m_problems(new Banner("damage"))
{
    addAction(makeButton("Check…", "checkWorkspace", this, [this] { check(); }));
    addAction(makeButton("Back up…", "backUp", this, [this] { backUp(); }));
    body()->addWidget(m_outcome);
    body()->addWidget(m_problems);
}

void BackupCard::backUp()
{
    auto* dialog = new FormDialog(m_console, this, "backupDialog", "Back up the workspace", "Back up");
    dialog->addNote("The folder must be empty or new. The copy has the secrets too. Linked files are not copied.");
    QLineEdit* editor = addFolderField(dialog, {});
    dialog->onSubmit([this, dialog, editor] {
        const QString folder = editor->text().trimmed();
        dialog->perform([folder](const Engine& engine,
                                 const std::stop_token& stop) { return Backups(engine).backUp(folder, stop); },
                        [this, folder](const WorkspaceTally& tally) {
                            m_lastCopy = folder;
                            m_outcome->setText(phrase("Backed up to {}, with {}.", folder, tally.inWords()));
                            m_problems->tell({});
                        },
                        editor);
    });
    dialog->open();
}

void BackupCard::check()
{
    auto* dialog = new FormDialog(m_console, this, "checkDialog", "Check a workspace", "Check");
    dialog->addNote("Reads the database, packages and data files of this workspace, or of a backup, from end to end.");
    QLineEdit* editor =
        addFolderField(dialog, m_lastCopy.isEmpty() ? m_console.backend.workspace().folder() : m_lastCopy);
    dialog->onSubmit([this, dialog, editor] {
        const QString folder = editor->text().trimmed();
        dialog->perform(
            [folder](const Engine&, const std::stop_token& stop) { return Backups::check(folder, stop); },
            [this, folder](const WorkspaceCheck& found) {
                const bool isWhole = found.problems.isEmpty();
                const QString verdict = isWhole ? "It is whole" : "It has " + counted(found.problems.size(), "problem");
                m_outcome->setText(phrase("Checked {}, with {}. {}.", folder, found.inWords(), verdict));
                m_problems->tell(isWhole ? QString() : "The workspace is damaged", found.problems.join('\n'));
            },
            editor);
    });
    dialog->open();
}

} // namespace penstock
