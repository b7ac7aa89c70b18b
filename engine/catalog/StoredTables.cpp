#include "engine/catalog/StoredTables.h"

#include "engine/catalog/CatalogStorage.h"
#include "engine/catalog/FileReader.h"
#include "engine/catalog/SqlParts.h"
#include "engine/query/SqlOutline.h"
#include "engine/query/SqlType.h"

#include <QFileInfo>

namespace penstock {
namespace {

/// What a plain type is written as, where DuckDB's own choice for Parquet would change values.
QString typeInParquet(const QString& type)
{
    static const QStringList asText{"UHUGEINT", "BIGNUM", "BIT", "INTERVAL", "TIME WITH TIME ZONE", "TIME_NS"};
    if (type.startsWith("UNION("))
        throw Failed(phrase("Values of the type {} cannot be stored. Select the union's members as columns.", type));
    if (type == "HUGEINT")
        return "DECIMAL(38,0)";
    return asText.contains(type) ? "VARCHAR" : type;
}

} // namespace

StoredTable writeParquet(DuckConnection& connection, const QString& query, const Parameters& parameters,
                         const QString& path)
{
    StoredTable table{.schema = connection.describe(query, parameters)};
    QStringList values;
    for (Column& column : table.schema) {
        const SqlType type = SqlType::parse(column.type);
        column.type = type.text();
        values << phrase("#{}::{} as {}", values.size() + 1, type.withPlainTypes(typeInParquet).text(),
                         quotedName(column.name));
    }
    const qint64 rows = numberFrom(connection,
                                   phrase("copy (select {} from {}) to {} (format parquet, use_tmp_file false)",
                                          values.join(", "), subquery(query), quotedText(path)),
                                   parameters);
    table.files = {{.path = path, .bytes = QFileInfo(path).size(), .rows = rows}};
    return table;
}

StoredTable storeRows(DuckConnection& connection, const QString& query, const Parameters& parameters,
                      const QString& folder)
{
    return writeParquet(connection, query, parameters, newFileIn(folder, "parquet"));
}

QString selectFromStored(const StoredTable& table, const QString& fileColumn)
{
    if (table.files.empty()) {
        Schema schema = table.schema;
        if (!fileColumn.isEmpty())
            schema.push_back({fileColumn, "VARCHAR"});
        return selectNothing(schema);
    }
    QStringList paths;
    for (const DataFile& file : table.files)
        paths << file.path;
    QString values = joined(table.schema, [](const Column& column) {
        return phrase("{0}::{1} as {0}", quotedName(column.name), column.type);
    });
    QString options = "hive_partitioning = false";
    if (!fileColumn.isEmpty()) {
        values += ", " + quotedName(fileColumn);
        options += ", filename = " + quotedText(fileColumn);
    }
    return phrase("select {} from read_parquet({}, {})", values, fileList(paths), options);
}

qint64 decodeParquet(DuckConnection& connection, const QString& path)
{
    return numberFrom(connection,
                      phrase("select count(*), bit_xor(hash(*columns(*))) from read_parquet({}, "
                             "hive_partitioning = false)",
                             fileList({path})));
}

QString selectFromLayer(DuckConnection& connection, const Layer& layer, const QString& scratchFolder)
{
    if (layer.kind == LayerKind::Table)
        return selectFromStored(layer.content);
    if (layer.content.files.empty())
        throw Failed(
            phrase("The layer {} has no files: nothing matches {}.", layer.name, listed(layer.patterns, "or")));
    checkUnaltered(layer);
    QStringList paths;
    for (const DataFile& file : layer.content.files)
        paths << file.path;
    return selectFromFiles(connection, paths, layer.settings, scratchFolder);
}

} // namespace penstock
