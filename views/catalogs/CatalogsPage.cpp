#include "views/catalogs/CatalogsPage.h"

#include "engine/control/Catalogs.h"
#include "engine/query/Duck.h"
#include "models/CatalogRows.h"
#include "views/catalogs/AddFilesDialog.h"
#include "views/catalogs/QueryBox.h"

#include <QTabWidget>

namespace penstock {
namespace {

std::vector<TableRow> listCatalogs(const Engine& engine, const Scope& scope)
{
    std::vector<Catalog> catalogs = Catalogs(engine).list(scope);
    std::ranges::sort(catalogs, {}, [](const Catalog& catalog) { return catalog.hrn.resource().toCaseFolded(); });
    std::vector<TableRow> rows;
    for (const Catalog& catalog : catalogs)
        rows.push_back(
            {catalog.hrn.text(), {{nameInScope(catalog.hrn.resource(), catalog.project, scope), catalog.hrn.text()}}});
    return rows;
}

} // namespace

struct CatalogsPage::Selected {
    Catalog catalog;
    std::vector<TableRow> layers;
    std::vector<TableRow> versions;
};

CatalogsPage::CatalogsPage(Console console)
    : BrowserPage(console, "Catalogs", "No catalogs yet. A catalog holds the data that pipelines read and write.",
                  listCatalogs)
    , m_title(new Label({}, Label::Role::Subtitle, "catalogTitle"))
    , m_summary(new Label({}, Label::Role::Muted, "catalogSummary"))
    , m_layers(new RowsModel(layerColumns(), this))
    , m_layerTable(new Table("layers", "Layers", m_layers, {Table::stretch, 56, 80, 68, 100}))
    , m_schema(new RowsModel({{"Column"}, {"Type"}}, this))
    , m_schemaTable(new Table("schema", "Columns of the layer", m_schema, {Table::stretch, Table::stretch}))
    , m_versions(new RowsModel(catalogVersionColumns(), this))
    , m_query(new QueryBox(console))
    , m_columns(console.backend)
{
    addAction(makeButton("New catalog", "newCatalog", this, [this] { create(); }));
    const auto adding = [this](LayerKind kind) {
        return [this, kind] { (new AddFilesDialog(m_console, this, m_catalog, kind))->open(); };
    };
    m_changes = {makeButton("Delete", "deleteCatalog", this, [this] { remove(); }),
                 makeButton("Link files", "linkFiles", this, adding(LayerKind::Linked)),
                 makeButton("Put files", "putFiles", this, adding(LayerKind::Table))};
    QHBoxLayout* heading = row({m_title, m_summary, nullptr});
    for (QPushButton* button : m_changes)
        heading->addWidget(button);
    detail()->addLayout(heading);
    detail()->addWidget(new Card({}, makeTabs()), 2);
    detail()->addWidget(new Card({}, m_query), 3);
    connect(m_layerTable, &Table::selectedKeyChanged, this, &CatalogsPage::showLayer);
}

QWidget* CatalogsPage::makeTabs()
{
    m_layerTable->setEmptyText("No layers yet. Put or link files,\nor run a pipeline that writes here.");
    auto* layers = new QWidget;
    QHBoxLayout* sides = row({}, cardGap);
    sides->addWidget(m_console.linked(m_layerTable), 7);
    sides->addWidget(m_schemaTable, 3);
    layers->setLayout(sides);
    auto* versions = new Table("versions", "Versions", m_versions, {70, 110, Table::stretch, Table::stretch});
    versions->setEmptyText("No versions yet.");
    auto* tabs = named(new QTabWidget, "catalogTabs", "Layers and versions");
    tabs->addTab(layers, "Layers");
    tabs->addTab(m_console.linked(versions), "Versions");
    return tabs;
}

void CatalogsPage::select(const QModelIndex& index)
{
    if (!index.isValid())
        return;
    m_detail.run(
        [hrn = index.data(KeyRole).toString()](const Engine& engine) {
            Catalogs catalogs(engine);
            Selected selected{catalogs.find({}, hrn)};
            // Naming the version spares a scan of linked files at every refresh.
            if (selected.catalog.version > 0)
                selected.layers = layerRows(catalogs.snapshot(selected.catalog.hrn, selected.catalog.version));
            selected.versions = catalogVersionRows(catalogs.versions(selected.catalog.hrn), engine.clock().now());
            return selected;
        },
        [this](const Selected& selected) { display(selected); }, showingErrors());
}

void CatalogsPage::display(const Selected& selected)
{
    const Catalog before = std::exchange(m_catalog, selected.catalog);
    const bool isOwned = m_console.navigator.scope().value_or(m_catalog.project) == m_catalog.project;
    m_title->setText(m_catalog.hrn.resource());
    m_title->setToolTip(plainToolTip(m_catalog.hrn.text()));
    m_summary->setText(phrase("{} · {} {}", m_catalog.version == 0 ? "Empty" : phrase("Version {}", m_catalog.version),
                              isOwned ? "project" : "read-only, linked from", m_catalog.project.text()));
    for (QPushButton* button : m_changes)
        button->setVisible(isOwned);
    m_query->setCatalog(m_catalog);
    if (before.hrn != m_catalog.hrn)
        m_layers->setRows({});
    m_layers->setRows(selected.layers);
    m_versions->setRows(selected.versions);
    if (m_layerTable->selectedKey().isEmpty())
        m_layerTable->selectRow(0);
    else if (before.version != m_catalog.version)
        showLayer();
    showDetail();
}

void CatalogsPage::showLayer()
{
    const QString layer = m_layerTable->selectedKey();
    m_columns.cancel();
    m_schemaTable->setEmptyText({});
    if (layer.isEmpty())
        return m_schema->setRows({});
    const QString everything = "select * from " + quotedName(layer);
    m_query->suggest(everything);
    // A linked layer's columns are known only from its files.
    m_columns.run(
        [query = CatalogQuery{m_catalog.hrn, everything + " limit 0"}](const Engine& engine,
                                                                       const std::stop_token& stop) {
            std::vector<TableRow> rows;
            for (const auto& [name, type] : previewQuery(engine, query, stop).schema)
                rows.push_back({name, {{name}, {.text = type, .tone = Tone::Muted}}});
            return rows;
        },
        [this](const std::vector<TableRow>& rows) { m_schema->setRows(rows); },
        [this](const QString& message) {
            m_schema->setRows({});
            m_schemaTable->setEmptyText(message);
        });
}

void CatalogsPage::create()
{
    auto* dialog = new FormDialog(m_console, this, "newCatalogDialog", "New catalog", "Create");
    QLineEdit* id = dialog->form()->addText("ID", "id", "Such as sales, or a full HRN", &Hrn::forCatalog);
    const Choice* project = dialog->addProjectChoice();
    dialog->onSubmit([=] {
        dialog->performAndOpen([owner = ProjectId(project->key()), hrn = Hrn::forCatalog(id->text())](
                                   const Engine& engine) { return placeOf(Catalogs(engine).create(owner, hrn).hrn); },
                               id);
    });
    dialog->open();
}

void CatalogsPage::remove()
{
    confirmDelete(
        m_console, this, "catalog " + m_catalog.hrn.resource(),
        phrase("All of its data will be lost: {} and {}. Linked files stay where they are.",
               counted(m_layers->rowCount(), "layer"), counted(m_versions->rowCount(), "version")),
        [catalog = m_catalog](const Engine& engine) { Catalogs(engine).remove(catalog.project, catalog.hrn); });
}

} // namespace penstock
