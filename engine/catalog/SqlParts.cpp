#include "engine/catalog/SqlParts.h"

#include "engine/system/Files.h"

#include <QRegularExpression>

namespace penstock {

const Column* findColumn(const Schema& schema, const QString& name)
{
    const auto found = std::ranges::find_if(
        schema, [&](const Column& column) { return column.name.compare(name, Qt::CaseInsensitive) == 0; });
    return found == schema.end() ? nullptr : &*found;
}

QStringList columnNames(const Schema& schema)
{
    QStringList names;
    for (const Column& column : schema)
        names << column.name;
    return names;
}

QString selectNothing(const Schema& schema)
{
    return phrase("select {} where false", joined(schema, [](const Column& column) {
                      return phrase("null::{} as {}", column.type, quotedName(column.name));
                  }));
}

QString literalPattern(const QString& path)
{
    static const QRegularExpression wildcard(R"([*?\[])");
    if (!path.contains(wildcard))
        return path;
    // Within a pattern, DuckDB takes a backslash for the end of a folder's name, and offers no escape for it.
    return QString(path).replace(QRegularExpression('(' + wildcard.pattern() + ')'), "[\\1]").replace('\\', '?');
}

QString fileList(const QStringList& paths)
{
    return '[' + joined(paths, [](const QString& path) { return quotedText(literalPattern(path)); }) + ']';
}

QString newFileIn(const QString& folder, const QString& ending)
{
    makeFolder(folder);
    return phrase("{}/{}.{}", folder, QUuid::createUuid().toString(QUuid::WithoutBraces), ending);
}

qint64 numberFrom(DuckConnection& connection, const QString& query, const Parameters& parameters)
{
    return connection.run(query, parameters).at(0).at(0).value_or("0").toLongLong();
}

} // namespace penstock
