#include "views/logs/SecretsCard.h"

#include "engine/control/Secrets.h"
#include "views/forms/FormDialog.h"
#include "views/widgets/Layouts.h"

namespace penstock {
namespace {

std::vector<TableRow> secretRows(const Engine& engine)
{
    std::vector<TableRow> rows;
    for (const SecretInfo& secret : Secrets(engine).list())
        rows.push_back({secret.name, {{secret.name}, timeCell(secret.updated, engine.clock().now())}});
    return rows;
}

} // namespace

SecretsCard::SecretsCard(Console console)
    : Card("Secrets")
    , m_console(console)
    , m_model(new RowsModel({{"Name"}, {"Updated"}}, this))
    , m_table(new Table("secrets", "Secrets", m_model, {Table::stretch, 140}))
    , m_list(console.backend)
{
    m_table->setEmptyText("No secrets. A step gets one with env: {NAME: {secret: SECRET}}, and no log shows it.");
    fitToRows(m_table, 1, 8);
    body()->addWidget(m_table, 1);
    QPushButton* replace =
        makeButton("Replace", "replaceSecret", this, [this] { askForValue(m_table->selectedKey()); });
    QPushButton* remove = makeButton(
        "Delete", "deleteSecret", this, [this] { askToDelete(); }, ButtonRole::Danger);
    for (QPushButton* button : {replace, remove}) {
        addAction(button);
        button->setEnabled(false);
        connect(m_table, &Table::selectedKeyChanged, button,
                [this, button] { button->setEnabled(!m_table->selectedKey().isEmpty()); });
    }
    addAction(makeButton("New secret", "newSecret", this, [this] { askForValue({}); }));
    keepLive(this, console.backend, [this] { m_list.run(secretRows, std::bind_front(&RowsModel::setRows, m_model)); });
}

void SecretsCard::askForValue(const QString& existing)
{
    auto* dialog =
        new FormDialog(m_console, this, "secretDialog",
                       existing.isEmpty() ? "New secret" : phrase("Replace the secret {}", existing), "Save");
    QLineEdit* name = nullptr;
    if (existing.isEmpty()) {
        name = dialog->form()->addText("Name", "secretName", "db-password", [this](const QString& text) {
            SecretStore::checkName(text);
            if (!m_model->match(m_model->index(0, 0), KeyRole, text, 1, Qt::MatchExactly).isEmpty())
                throw Refused("This secret already exists. Select it and use Replace.");
        });
    }
    QLineEdit* value = dialog->form()->addText("Value", "secretValue", "Type or paste. It is not shown again");
    value->setEchoMode(QLineEdit::Password);
    // Past the limit, so that a longer value is refused rather than cut.
    value->setMaxLength(maxSecretBytes + 2);
    dialog->onSubmit([=] {
        const auto save = [name = name ? name->text() : existing, value = value->text()](const Engine& engine) {
            Secrets(engine).set(name, value);
        };
        dialog->perform(
            save, [] {}, value);
    });
    dialog->open();
}

void SecretsCard::askToDelete()
{
    const QString name = m_table->selectedKey();
    confirmDelete(m_console, this, "the secret " + name, "Its value will be lost, and steps that name it will fail.",
                  [name](const Engine& engine) { Secrets(engine).remove(name); });
}

} // namespace penstock
