#include "engine/control/Catalogs.h"

#include "engine/catalog/CatalogStorage.h"
#include "engine/catalog/FileReader.h"
#include "engine/catalog/LinkedFiles.h"
#include "engine/catalog/OutputModes.h"
#include "engine/catalog/ScratchDatabase.h"
#include "engine/catalog/SqlParts.h"
#include "engine/catalog/StoredTables.h"
#include "engine/core/Lookup.h"
#include "engine/store/CatalogRepository.h"
#include "engine/store/ProjectRepository.h"

#include <QDir>
#include <QRegularExpression>
#include <QScopeGuard>

namespace penstock {
namespace {

Catalog ownCatalog(Transaction& transaction, const ProjectId& project, const Hrn& hrn)
{
    Catalog catalog = CatalogRepository(transaction).get(hrn);
    if (catalog.project != project) {
        throw Refused(phrase("The catalog {} belongs to the project {}, so the project {} cannot change it.",
                             hrn.resource(), catalog.project.text(), project.text()));
    }
    return catalog;
}

/// The newest version of a catalog that the project may change, with the files of one layer.
CatalogSnapshot snapshotToChange(Context context, const ProjectId& project, const Hrn& hrn, const QString& layer)
{
    const qint64 version = [&] {
        auto transaction = context.store.read();
        return ownCatalog(transaction, project, hrn).version;
    }();
    return CatalogStorage(context.store, context.clock).snapshot(hrn, version, QStringList(layer));
}

/// Whether it is a folder, or has a wildcard below a folder that exists.
bool isPatternInFolder(const QString& pattern)
{
    static const QRegularExpression fromWildcard(R"([^/]*[*?[].*)");
    return QFileInfo(QString(pattern).remove(fromWildcard)).isDir();
}

/// Files that are added to a layer are read as its earlier ones of that format were, in all that the request leaves
/// open.
ReadSettings settingsFor(ReadSettings given, const QStringList& files, const Layer* layer)
{
    const ReadSettings kept = layer ? layer->settings : ReadSettings();
    if (!given.format)
        given.format = formatByEnding(files.first()) || !kept.format ? commonFormat(files) : *kept.format;
    if (given.format != kept.format)
        return given;
    for (const auto text : {&ReadSettings::fileColumn, &ReadSettings::delimiter, &ReadSettings::decimal,
                            &ReadSettings::dateFormat, &ReadSettings::encoding}) {
        if ((given.*text).isEmpty())
            given.*text = kept.*text;
    }
    given.skip = given.skip ? given.skip : kept.skip;
    given.nullText = given.nullText.isEmpty() ? kept.nullText : given.nullText;
    for (const Column& column : kept.columns) {
        if (!findColumn(given.columns, column.name))
            given.columns.push_back(column);
    }
    return given;
}

/// Where the layer has text, such as postal codes, new values are text too, though they may all look like numbers.
QString selectToAdd(ScratchDatabase& scratch, const QStringList& files, const ReadSettings& settings,
                    const Layer* layer)
{
    const QString rows = selectFromFiles(scratch.connection, files, settings, scratch.folder.path());
    if (!layer || settings.format == FileFormat::Parquet)
        return rows;
    ReadSettings asText = settings;
    for (const Column& fresh : scratch.connection.describe(rows)) {
        const Column* old = findColumn(layer->content.schema, fresh.name);
        if (old && old->type == "VARCHAR" && fresh.type != "VARCHAR" && !findColumn(settings.columns, fresh.name)
            && numberFrom(
                scratch.connection,
                phrase("select count({}) from ({})", quotedName(old->name), selectFromStored(layer->content))))
            asText.columns.push_back(*old);
    }
    return asText == settings ? rows : selectFromFiles(scratch.connection, files, asText, scratch.folder.path());
}

} // namespace

Catalog Catalogs::create(const ProjectId& project, const Hrn& hrn)
{
    auto transaction = m_context.store.write();
    ProjectRepository(transaction).require(project);
    CatalogRepository catalogs(transaction);
    if (const auto existing = catalogs.find(hrn))
        throw Refused(
            phrase("The catalog {} already exists, in the project {}.", hrn.text(), existing->project.text()));
    Catalog catalog{.hrn = hrn, .project = project, .created = m_context.clock.now()};
    catalogs.add(catalog);
    transaction.commit();
    return catalog;
}

std::vector<Catalog> Catalogs::list(const Scope& scope)
{
    auto transaction = m_context.store.read();
    return CatalogRepository(transaction).visibleTo(scope);
}

Catalog Catalogs::find(const Scope& scope, const QString& reference)
{
    const std::vector<Catalog> visible = list(scope);
    // By whole HRN first, so that catalogs with the same ID are told apart by it.
    const auto byHrn = [](const Catalog& catalog) { return Handle{catalog.hrn.text(), {catalog.hrn.resource()}}; };
    const auto byId = [](const Catalog& catalog) { return Handle{catalog.hrn.resource(), {catalog.hrn.resource()}}; };
    if (reference.contains(':')) {
        const Hrn hrn = Hrn::parseCatalog(reference);
        if (std::ranges::find(visible, hrn, &Catalog::hrn) == visible.end()) {
            auto transaction = m_context.store.read();
            throw NotFound(phrase("The catalog {} belongs to the project {}. Link it to this project to read it.",
                                  reference, CatalogRepository(transaction).get(hrn).project.text()));
        }
    }
    const bool isWhole = std::ranges::any_of(visible, [&](const Catalog& catalog) {
        return catalog.hrn.text() == reference || catalog.hrn.resource() == reference;
    });
    return isWhole ? lookUp("catalog", reference, visible, byHrn) : lookUp("catalog", reference, visible, byId);
}

void Catalogs::remove(const ProjectId& project, const Hrn& catalog)
{
    auto transaction = m_context.store.write();
    ownCatalog(transaction, project, catalog);
    CatalogRepository catalogs(transaction);
    if (const auto user = catalogs.anyUser(catalog, std::nullopt))
        throw Refused(phrase("The catalog {} cannot be deleted while {} uses it.", catalog.resource(), *user));
    if (const auto linking = catalogs.linkingProjects(catalog); !linking.empty()) {
        throw Refused(phrase("The catalog {} is linked to the project {}. Unlink it first.", catalog.resource(),
                             linking.front().text()));
    }
    catalogs.remove(catalog);
    transaction.commit();
    QDir(CatalogStorage(m_context.store, m_context.clock).folderOf(catalog)).removeRecursively();
}

std::vector<CatalogVersion> Catalogs::versions(const Hrn& catalog)
{
    auto transaction = m_context.store.read();
    CatalogRepository catalogs(transaction);
    return catalogs.versions(catalogs.get(catalog).hrn);
}

CatalogSnapshot Catalogs::snapshot(const Hrn& catalog, std::optional<qint64> version)
{
    CatalogStorage storage(m_context.store, m_context.clock);
    return version ? storage.snapshot(catalog, *version) : storage.pinNewest(catalog);
}

qint64 Catalogs::put(const ProjectId& project, const PutRequest& request, std::stop_token stop)
{
    const Workspace& workspace = m_context.store.workspace();
    const QStringList files = filesOfEach(patternsFrom(QDir::currentPath(), request.files), workspace.folder());
    CatalogStorage storage(m_context.store, m_context.clock);
    // Appends to one catalog take turns, since each builds on what the one before left.
    std::optional<FileLock> turn;
    if (request.append)
        turn = FileLock::take(workspace.lockFile("put-" + QFileInfo(storage.folderOf(request.catalog)).fileName()));
    const FileLock lease = storage.lease(request.catalog);
    const CatalogSnapshot catalog = snapshotToChange(m_context, project, request.catalog, request.layer);
    CatalogStorage::checkWritable(catalog, request.layer, std::nullopt);
    const Layer* existing = request.append ? catalog.layer(request.layer) : nullptr;

    ScratchDatabase scratch(workspace, std::move(stop));
    LayerWrite write{.layer = request.layer, .settings = settingsFor(request.settings, files, existing)};
    blameInput([&] {
        const QString rows = selectToAdd(scratch, files, write.settings, existing);
        write.content = storeRows(scratch.connection, rows, {}, scratch.folder.path());
    });
    if (request.append)
        write.basedOn = existing ? existing->changedInVersion : 0;
    if (existing) {
        write.content = applyOutput(scratch.connection, existing->content, write.content,
                                    {.layer = existing->name, .mode = OutputMode::Append}, scratch.folder.path());
    }

    const QString batch = QFileInfo(scratch.folder.path()).fileName();
    auto discard = qScopeGuard([&] { storage.discard(request.catalog, batch); });
    const std::vector<LayerWrite> placed = storage.place(request.catalog, batch, {write});
    auto transaction = m_context.store.write();
    const qint64 version = storage.commit(transaction, request.catalog, placed, {.cause = "catalog put"});
    // A commit that reports a failure may still have reached the disk.
    discard.dismiss();
    transaction.commit();
    return version;
}

qint64 Catalogs::link(const ProjectId& project, const LinkRequest& request, std::stop_token stop)
{
    const CatalogSnapshot catalog = snapshotToChange(m_context, project, request.catalog, request.layer);
    CatalogStorage::checkLinkable(catalog, request.layer);
    Layer layer{.name = request.layer,
                .kind = LayerKind::Linked,
                .patterns = patternsFrom(QDir::currentPath(), request.patterns),
                .settings = request.settings};
    // A folder that files will be dropped into may still be empty.
    if (layer.patterns.isEmpty() || !std::ranges::all_of(layer.patterns, isPatternInFolder))
        filesOfEach(layer.patterns, m_context.store.workspace().folder());
    const QStringList files = matchingFiles(layer.patterns, m_context.store.workspace().folder());

    CatalogStorage storage(m_context.store, m_context.clock);
    const Layer* existing = catalog.layer(request.layer);
    if (existing && existing->patterns == layer.patterns && existing->settings == layer.settings)
        return storage.pinNewest(request.catalog, QStringList(request.layer)).version;

    if (files.isEmpty())
        return storage.link(request.catalog, layer);
    layer.content.files = pinFiles(files, {});
    ScratchDatabase scratch(m_context.store.workspace(), std::move(stop), true);
    blameInput([&] {
        scratch.connection.describe(selectFromFiles(scratch.connection, files, layer.settings, scratch.folder.path()));
    });
    return storage.link(request.catalog, layer);
}

} // namespace penstock
