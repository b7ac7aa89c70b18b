#pragma once

#include "engine/query/Duck.h"

namespace penstock {

/// The column of that name, whatever its letter case, or nothing.
const Column* findColumn(const Schema& schema, const QString& name);
QStringList columnNames(const Schema& schema);

/// What `sqlFor` makes of each item, with `separator` between.
template <typename Items, typename SqlFor>
QString joined(const Items& items, SqlFor sqlFor, const QString& separator = ", ")
{
    QStringList parts;
    for (const auto& item : items)
        parts << sqlFor(item);
    return parts.join(separator);
}

/// A SELECT with these columns and no rows.
QString selectNothing(const Schema& schema);

/// A path as DuckDB's readers must be given it, since they take every path for a pattern.
QString literalPattern(const QString& path);
/// A list of such paths, in SQL.
QString fileList(const QStringList& paths);

/// A new, unique path in `folder`, which is created if it is missing.
QString newFileIn(const QString& folder, const QString& ending);

/// The first value of a query's first row.
qint64 numberFrom(DuckConnection& connection, const QString& query, const Parameters& parameters = {});

} // namespace penstock
