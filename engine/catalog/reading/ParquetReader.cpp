#include "engine/catalog/SqlParts.h"
#include "engine/catalog/Widening.h"
#include "engine/catalog/reading/Columns.h"

namespace penstock {
namespace {

QString parquetRows(const QStringList& paths)
{
    return phrase("read_parquet({}, union_by_name = true, hive_partitioning = false)", fileList(paths));
}

Schema schemaOfParquet(const ReadTask& task, const QString& path)
{
    try {
        return task.connection.describe("from " + parquetRows({path}));
    } catch (const QueryFailed& error) {
        throw Invalid({path}, "This is not a whole Parquet file. " + error.message());
    }
}

void checkCast(const ReadTask& task, const QString& path, const Column& own, const QString& type)
{
    if (own.type == type || type == "VARCHAR")
        return;
    const QString value = quotedName(own.name);
    const QString isWrong = own.type == "VARCHAR"
        ? phrase("{0} is not null and try_cast({0} as {1}) is null", value, type)
        : changesAs(value, own.type, type);
    checkValuesFit(task, parquetRows({path}), value, isWrong, {own.name, type},
                   [&](qint64 row) { return Location{phrase("{}, row {}", path, row + 1)}; });
}

/// Adds a file's columns to those of the files before it.
void widenBy(Schema& all, const Schema& own, const ReadTask& task, const QString& path)
{
    checkNoneMissing({path}, columnNames(own), columnNames(all));
    for (const Column& column : own) {
        const Column* declared = findColumn(task.settings.columns, column.name);
        const Column* earlier = findColumn(all, column.name);
        if (!earlier) {
            all.push_back({column.name, declared ? declared->type : column.type});
        } else if (!declared) {
            const auto wider = widerType(earlier->type, column.type);
            if (!wider) {
                throw Invalid({path},
                              phrase("The column {} is {}, but {} in the files before. Give it one type under columns.",
                                     column.name, column.type, earlier->type));
            }
            all[earlier - all.data()].type = *wider;
        }
    }
}

} // namespace

QString selectFromParquet(const ReadTask& task)
{
    Schema all;
    std::vector<Schema> schemas;
    for (const QString& path : task.paths)
        widenBy(all, schemas.emplace_back(schemaOfParquet(task, path)), task, path);
    checkSettingsFit(task, columnNames(all));

    // Files in a row that are alike are read together. DuckDB would bring the others to a type that may round.
    QStringList selects;
    ReadTask alike{task.connection, {}, task.settings};
    for (size_t index = 0; index < schemas.size(); ++index) {
        alike.paths << task.paths[static_cast<qsizetype>(index)];
        for (const Column& own : schemas[index])
            checkCast(task, alike.paths.last(), own, findColumn(all, own.name)->type);
        if (index + 1 < schemas.size() && schemas[index + 1] == schemas[index])
            continue;
        QString values = joined(all, [&](const Column& column) {
            const Column* own = findColumn(schemas[index], column.name);
            const QString name = quotedName(column.name);
            return own && *own == column ? name : phrase("{}::{} as {}", own ? name : "null", column.type, name);
        });
        if (!task.settings.fileColumn.isEmpty())
            values += phrase(", {} as {}", fileOfRow(alike), quotedName(task.settings.fileColumn));
        selects << phrase("select {} from {}", values, parquetRows(std::exchange(alike.paths, {})));
    }
    return selects.join(" union all ");
}

} // namespace penstock
