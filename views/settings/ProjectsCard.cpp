#include "views/settings/ProjectsCard.h"

#include "engine/control/Catalogs.h"
#include "engine/control/Projects.h"
#include "engine/core/Names.h"
#include "views/forms/FormDialog.h"
#include "views/widgets/Layouts.h"

namespace penstock {

ProjectsCard::ProjectsCard(Console console)
    : Card("Projects")
    , m_console(console)
    , m_model(new RowsModel({{"Project"}, {"ID"}, {"Its catalogs"}, {"Linked catalogs"}}, this))
    , m_table(new Table("projects", "Projects", m_model, {170, 130, Table::stretch, Table::stretch}))
    , m_link(makeButton("Link catalog", "linkCatalog", this, [this] { changeLink(true); }))
    , m_unlink(makeButton("Unlink catalog", "unlinkCatalog", this, [this] { changeLink(false); }))
    , m_delete(makeButton("Delete", "deleteProject", this, [this] { remove(); }))
    , m_listing(console.backend)
{
    for (QPushButton* button :
         {m_delete, m_unlink, m_link, makeButton("New project", "newProject", this, [this] { create(); })})
        addAction(button);
    m_link->setToolTip("Lets the selected project read a catalog of another project");
    fitToRows(m_table, 1, 8);
    body()->addWidget(m_table);
    connect(m_table, &Table::selectedKeyChanged, this, &ProjectsCard::enableActions);
    m_listing.run([](const Engine& engine) { return std::pair(Projects(engine).list(), Catalogs(engine).list({})); },
                  [this](const auto& found) {
                      std::tie(m_projects, m_catalogs) = found;
                      display();
                  });
    keepLive(this, console.backend, [this] { m_listing.repeat(); });
    enableActions();
}

void ProjectsCard::display()
{
    std::vector<TableRow> rows;
    for (const Project& project : m_projects) {
        QStringList owned;
        QStringList linked;
        for (const Catalog& catalog : m_catalogs) {
            if (catalog.project == project.id)
                owned << catalog.hrn.resource();
        }
        for (const Hrn& catalog : project.linkedCatalogs)
            linked << catalog.resource();
        rows.push_back({project.id.text(),
                        {{.text = project.name, .strong = true},
                         {project.id.text(), Hrn::forProject(project.id).text()},
                         {owned.join(", ")},
                         {linked.join(", ")}}});
    }
    m_model->setRows(rows);
    if (!selected())
        m_table->selectRow(0);
    enableActions();
}

void ProjectsCard::enableActions()
{
    const Project* project = selected();
    m_link->setEnabled(project && !linkable().empty());
    m_unlink->setEnabled(project && !project->linkedCatalogs.empty());
    m_delete->setEnabled(project && project->id != defaultProject());
}

const Project* ProjectsCard::selected() const
{
    const auto found = std::ranges::find(m_projects, ProjectId(m_table->selectedKey()), &Project::id);
    return found == m_projects.end() ? nullptr : &*found;
}

std::vector<Hrn> ProjectsCard::linkable() const
{
    const Project* project = selected();
    std::vector<Hrn> others;
    for (const Catalog& catalog : m_catalogs) {
        if (catalog.project != project->id && std::ranges::count(project->linkedCatalogs, catalog.hrn) == 0)
            others.push_back(catalog.hrn);
    }
    return others;
}

void ProjectsCard::create()
{
    auto* dialog = new FormDialog(m_console, this, "newProjectDialog", "New project", "Create");
    QLineEdit* id = dialog->form()->addText("ID", "id", "Such as marketing",
                                            [](const QString& text) { checkIdentifier("project ID", text); });
    const QLineEdit* name = dialog->form()->addText("Name", "name", "The same as the ID", [](const QString& text) {
        if (!text.isEmpty())
            checkName("name", text);
    });
    dialog->onSubmit([=] {
        dialog->perform([project = ProjectId(id->text()), called = (name->text().isEmpty() ? id : name)->text()](
                            const Engine& engine) { Projects(engine).create(project, called); },
                        [] {}, id);
    });
    dialog->open();
}

void ProjectsCard::remove()
{
    confirmDelete(
        m_console, this, "project " + selected()->name,
        "The project and its links to catalogs will be lost. It must own no catalogs, templates or pipelines.",
        [id = selected()->id](const Engine& engine) { Projects(engine).remove(id); });
}

void ProjectsCard::changeLink(bool link)
{
    const Project project = *selected();
    const QString verb = link ? "Link" : "Unlink";
    auto* dialog = new FormDialog(m_console, this, "linkDialog", verb + " a catalog", verb);
    dialog->addNote(project.name
                    + (link ? " will be able to read the catalog, but not to change it."
                            : " will no longer be able to read the catalog. No data is lost."));
    std::vector<Choice::Option> options;
    for (const Hrn& catalog : link ? linkable() : project.linkedCatalogs)
        options.push_back({catalog.text(), catalog.text()});
    auto* choice = new Choice("catalog", "Catalog", options);
    dialog->form()->addField("Catalog", choice);
    dialog->onSubmit([=] {
        dialog->perform(
            [link, id = project.id, catalog = Hrn(choice->key())](const Engine& engine) {
                std::invoke(link ? &Projects::link : &Projects::unlink, Projects(engine), id, catalog);
            },
            [] {}, choice);
    });
    dialog->open();
}

} // namespace penstock
