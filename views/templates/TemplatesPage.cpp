#include "views/templates/TemplatesPage.h"

#include "models/PipelineRows.h"
#include "views/forms/FormDialog.h"
#include "views/templates/NewTemplateDialog.h"
#include "views/theme/Theme.h"

#include <QHeaderView>
#include <QPlainTextEdit>

#include <set>

namespace penstock {
namespace {

std::vector<TableRow> listTemplates(const Engine& engine, const Scope& scope)
{
    std::vector<TableRow> rows;
    std::set<QString> names;
    for (const Template& each : Templates(engine).list(scope)) {
        const QString name = nameInScope(each.name, each.project, scope);
        TableCell cell{name, name + "\nCreated " + exactTimeText(each.created)};
        if (const bool hasNewer = !names.insert(name).second; hasNewer)
            cell = {name + " · " + timeText(each.created, engine.clock().now()), cell.toolTip, Tone::Muted};
        rows.push_back({each.id.text(), {cell}});
    }
    return rows;
}

} // namespace

struct TemplatesPage::Selected {
    Template source;
    WorkflowSummary workflow;
    std::vector<TableRow> uses;
    std::vector<TableRow> files;
};

TemplatesPage::TemplatesPage(Console console)
    : BrowserPage(console, "Templates", "No templates yet. A template is a package and the workflow in it to run.",
                  listTemplates)
    , m_title(new Label({}, Label::Role::Subtitle, "templateTitle"))
    , m_description(new Label({}, Label::Role::Muted, "templateDescription"))
    , m_facts(new RowsModel({{"Setting"}, {"Value"}}, this))
    , m_uses(new RowsModel({{"Version"}}, this))
    , m_files(new RowsModel({{"File"}}, this))
    , m_fileTable(new Table("files", "Files", m_files))
    , m_text(named(new QPlainTextEdit, "fileText", "The file's text"))
    , m_fileText(console.backend)
{
    addAction(
        makeButton("New template", "newTemplate", this, [this] { (new NewTemplateDialog(m_console, this))->open(); }));
    Table* facts = makeFactsTable("details", "Details", m_facts);
    facts->setFixedHeight(9 * Table::rowHeight);
    auto* uses = console.linked(new Table("uses", "Versions that use it", m_uses));
    uses->setEmptyText("No version uses it.");
    uses->horizontalHeader()->hide();
    m_fileTable->horizontalHeader()->hide();
    m_fileTable->setFixedWidth(170);
    m_text->setReadOnly(true);
    m_text->setTextInteractionFlags(Qt::TextSelectableByMouse | Qt::TextSelectableByKeyboard);
    m_text->setFont(fixedFont());
    m_text->setLineWrapMode(QPlainTextEdit::NoWrap);

    QHBoxLayout* heading =
        row({m_title, m_description, makeButton("Delete", "deleteTemplate", this, [this] { remove(); })});
    m_description->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    heading->setStretch(1, 1);
    QHBoxLayout* cards = row({}, cardGap);
    cards->addWidget(new Card("Details", facts), 3);
    cards->addWidget(new Card("Used by", uses), 2);
    auto* package = new Card("Package");
    package->body()->addLayout(row({m_fileTable, m_text}, cardGap), 1);
    detail()->addLayout(heading);
    detail()->addLayout(cards);
    detail()->addWidget(package, 1);
    connect(m_fileTable, &Table::selectedKeyChanged, this, &TemplatesPage::showFile);
}

void TemplatesPage::select(const QModelIndex& index)
{
    if (!index.isValid())
        return;
    m_detail.run(
        [id = TemplateId(index.data(KeyRole).toString())](const Engine& engine) {
            Templates templates(engine);
            Selected selected{templates.get(id), templates.summary(id)};
            for (const auto& [version, pipeline] : templates.uses(id)) {
                selected.uses.push_back({version.id.text(),
                                         {{.text = phrase("{} v{}", pipeline, version.number),
                                           .link = placeOf(version.id).link(),
                                           .state = lookOf(version.state)}}});
            }
            for (const PackageFile& file : templates.files(id))
                selected.files.push_back({file.path, {{file.path, file.path + ", " + sizeText(file.bytes)}}});
            return selected;
        },
        [this](const Selected& selected) { display(selected); }, showingErrors());
}

void TemplatesPage::display(const Selected& selected)
{
    const bool isAnother = std::exchange(m_template, selected.source).id != selected.source.id;
    m_title->setText(m_template.name);
    m_description->setText(
        (m_template.description.isEmpty() ? selected.workflow.description : m_template.description).simplified());
    m_facts->setRows(templateRows(m_template, selected.workflow, m_console.backend.now()));
    m_uses->setRows(selected.uses);
    if (isAnother) {
        m_files->replace({{"File"}}, selected.files);
        m_fileTable->selectKey(m_template.entryPoint);
    }
    showDetail();
}

void TemplatesPage::showFile()
{
    m_text->clear();
    m_fileText.cancel();
    if (m_fileTable->selectedKey().isEmpty())
        return;
    const auto showText = [this](const QString& text) { m_text->setPlainText(text); };
    m_fileText.run([id = m_template.id, path = m_fileTable->selectedKey()](
                       const Engine& engine) { return Templates(engine).fileText(id, path); },
                   showText, showText);
}

void TemplatesPage::remove()
{
    confirmDelete(
        m_console, this, "template " + m_template.name,
        phrase("The template will be lost, with its copy of {}. The folder or archive that it came from stays.",
               counted(m_files->rowCount(), "file")),
        [id = m_template.id](const Engine& engine) { Templates(engine).remove(id); });
}

} // namespace penstock
