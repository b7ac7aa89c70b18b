#include "engine/control/CatalogQueries.h"

#include "engine/catalog/CatalogStorage.h"
#include "engine/catalog/FileReader.h"
#include "engine/catalog/ScratchDatabase.h"
#include "engine/catalog/SqlParts.h"
#include "engine/catalog/StoredTables.h"
#include "engine/query/SqlOutline.h"

#include <QDir>
#include <QScopeGuard>

namespace penstock {
namespace {

/// Any other could read files, run SQL from text or change the database.
void checkTableFunctions(const SqlOutline& outline)
{
    static const QStringList allowed{"generate_series", "json_each", "json_tree", "range", "repeat", "unnest"};
    for (const SqlName& function : outline.tableFunctions) {
        if (!function.qualifier.isEmpty() || !allowed.contains(function.name, Qt::CaseInsensitive)) {
            throw Invalid(phrase("A catalog query cannot use {}. It reads the catalog's layers, and of the table "
                                 "functions only {}.",
                                 function.name, listed(allowed)));
        }
    }
}

QString layersInWords(const CatalogSnapshot& catalog, const QString& wanted)
{
    constexpr int mostShown = 20;
    QStringList names;
    for (const Layer& layer : catalog.layers)
        names << layer.name;
    if (names.isEmpty())
        return " It has no layers yet.";
    if (const QString nearest = didYouMean(wanted, names); !nearest.isEmpty())
        return nearest;
    if (names.size() > mostShown)
        names = names.first(mostShown) << phrase("{} more", names.size() - mostShown);
    return phrase(" It has {}.", listed(names));
}

/// A database in which one query's layers are views, and which can reach no other file.
class QuerySandbox : public ScratchDatabase {
public:
    QuerySandbox(Context context, const CatalogQuery& query, std::stop_token stop, const QString& outputFile = {})
        : ScratchDatabase(context.store.workspace(), std::move(stop))
        , m_lease(CatalogStorage(context.store, context.clock).lease(query.catalog, query.version))
    {
        const SqlOutline outline = outlineSql(connection, query.sql);
        checkTableFunctions(outline);
        if (!outline.parameters.empty())
            throw Invalid(
                phrase("A catalog query has no parameters, so ${} has no value.", outline.parameters[0].name));

        QStringList names;
        for (const SqlName& table : outline.tables)
            names << (table.qualifier.isEmpty() ? table.name : table.qualifier + '.' + table.name);
        CatalogStorage storage(context.store, context.clock);
        const CatalogSnapshot catalog = query.version ? storage.snapshot(query.catalog, *query.version, names)
                                                      : storage.pinNewest(query.catalog, names);
        if (outline.listsTables)
            throw Invalid("A catalog query cannot list tables." + layersInWords(catalog, ""));
        for (const QString& name : names) {
            if (!catalog.layer(name)) {
                throw Invalid(phrase("The catalog {} has no layer {}{}.{}", query.catalog.resource(), name,
                                     query.version ? phrase(" in version {}", *query.version) : "",
                                     layersInWords(catalog, name)));
            }
        }
        std::ranges::copy_if(catalog.layers, std::back_inserter(m_layers),
                             [&](const Layer& layer) { return names.contains(layer.name, Qt::CaseInsensitive); });
        createViews();
        lockDown(outputFile);
    }

    /// Does `work` with the database, and fails if a linked file changed under it.
    void run(const std::function<void()>& work)
    {
        blameInput(work);
        std::ranges::for_each(m_layers, checkUnaltered);
    }

    bool reads(const QString& path) const
    {
        return std::ranges::any_of(m_layers, [&](const Layer& layer) {
            return std::ranges::any_of(layer.content.files,
                                       [&](const DataFile& file) { return QFileInfo(file.path) == QFileInfo(path); });
        });
    }

private:
    void createViews()
    {
        for (const Layer& layer : m_layers) {
            connection.run(phrase("create view {} as {}", quotedName(layer.name),
                                  selectFromLayer(connection, layer, folder.path())));
        }
    }

    void lockDown(const QString& outputFile)
    {
        QStringList paths;
        if (!outputFile.isEmpty())
            paths << outputFile;
        for (const Layer& layer : m_layers) {
            for (const DataFile& file : layer.content.files)
                paths << file.path << literalPattern(file.path);
        }
        paths.removeDuplicates();
        connection.run(phrase("set allowed_paths = [{}]", joined(paths, quotedText)));
        connection.run(phrase("set allowed_directories = [{}, {}]", quotedText(folder.path()),
                              quotedText(literalPattern(folder.path()))));
        connection.run("set enable_external_access = false");
        connection.run("set lock_configuration = true");
    }

    FileLock m_lease;
    std::vector<Layer> m_layers;
};

} // namespace

void CatalogQueries::rows(const CatalogQuery& query, const RowSink& sink, std::stop_token stop)
{
    QuerySandbox sandbox(m_context, query, std::move(stop));
    sandbox.run([&] {
        sink.onColumns(sandbox.connection.describe(query.sql));
        sandbox.connection.stream("select columns(*)::varchar from " + subquery(query.sql), {}, sink.onRow);
    });
}

void CatalogQueries::jsonRows(const CatalogQuery& query, const std::function<void(const QString&)>& onRow,
                              std::stop_token stop)
{
    QuerySandbox sandbox(m_context, query, std::move(stop));
    sandbox.run([&] {
        sandbox.connection.stream(selectAsJson(sandbox.connection, query.sql), {},
                                  [&](const TextRow& row) { onRow(*row[0]); });
    });
}

qint64 CatalogQueries::save(const CatalogQuery& query, const QString& path, std::stop_token stop)
{
    const auto format = formatByEnding(path);
    if (!format || path.endsWith(".gz", Qt::CaseInsensitive) || path.endsWith(".tsv", Qt::CaseInsensitive))
        throw Invalid({path}, "The name must end in .csv, .jsonl or .parquet, which says how to write the rows.");
    const QFileInfo target(path);
    if (!target.dir().exists())
        throw Invalid({path}, phrase("There is no folder {}.", target.path()));
    const QString partial = target.absolutePath() + "/.penstock-" + QUuid::createUuid().toString(QUuid::Id128);
    const auto removePartial = qScopeGuard([&] { QFile::remove(partial); });

    QuerySandbox sandbox(m_context, query, std::move(stop), partial);
    if (sandbox.reads(path))
        throw Refused(phrase("The query reads {}, so its rows cannot be saved there. Choose another file.", path));
    qint64 rows = 0;
    sandbox.run([&] { rows = writeQueryToFile(sandbox.connection, query.sql, partial, *format); });
    syncPath(partial);
    movePath(partial, path);
    return rows;
}

} // namespace penstock
