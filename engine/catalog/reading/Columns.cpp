#include "engine/catalog/reading/Columns.h"

#include "engine/catalog/SqlParts.h"
#include "engine/catalog/reading/TextFile.h"

namespace penstock {
namespace {

QString someOf(QStringList names)
{
    constexpr int mostShown = 12;
    if (names.size() > mostShown)
        names = names.first(mostShown) << phrase("{} more", names.size() - mostShown);
    return listed(names);
}

} // namespace

Schema resolvedTypes(DuckConnection& connection, const Schema& columns)
{
    Schema resolved;
    for (const Column& column : columns) {
        if (findColumn(resolved, column.name))
            throw Invalid(phrase("The setting columns names {} twice.", column.name));
        try {
            resolved.push_back(
                {column.name, connection.describe(phrase("select cast(null as {})", column.type))[0].type});
        } catch (const QueryFailed&) {
            throw Invalid(
                phrase("The column {} is given the type \"{}\", which SQL does not have. Try VARCHAR, BIGINT, "
                       "DECIMAL(18,2), DOUBLE, DATE or TIMESTAMP.",
                       column.name, column.type));
        }
    }
    return resolved;
}

void checkSettingsFit(const ReadTask& task, const QStringList& names)
{
    for (const Column& column : task.settings.columns) {
        if (!names.contains(column.name, Qt::CaseInsensitive)) {
            throw Invalid({task.paths.first()},
                          phrase("The setting columns names {}, but the file has {}.{}", column.name, someOf(names),
                                 didYouMean(column.name, names)));
        }
    }
    if (names.contains(task.settings.fileColumn, Qt::CaseInsensitive)) {
        throw Invalid({task.paths.first()},
                      phrase("The file has a column {}. Give fileColumn another name.", task.settings.fileColumn));
    }
}

void checkNoneMissing(const Location& file, const QStringList& names, const QStringList& earlierNames)
{
    if (names == earlierNames)
        return;
    for (const QString& name : earlierNames) {
        if (!names.contains(name, Qt::CaseInsensitive)) {
            throw Invalid(file,
                          phrase("The file lacks the column {}, which the files before it have. It has {}.", name,
                                 someOf(names)));
        }
    }
}

QString fileOfRow(const ReadTask& task, const QString& index)
{
    return phrase("[{}][{}::bigint + 1]", joined(task.paths, quotedText), index);
}

void checkValuesFit(const ReadTask& task, const QString& rows, const QString& value, const QString& isWrong,
                    const Column& column, const std::function<Location(qint64)>& locate)
{
    // Numbering rows takes one thread, so it waits until there is one to find.
    if (task.connection.run(phrase("select 1 from {} where {} limit 1", rows, isWrong)).empty())
        return;
    const TextRow wrong =
        task.connection
            .run(phrase("select row_number() over () - 1, {}::varchar from {} qualify {} order by 1 limit 1", value,
                        rows, isWrong))
            .at(0);
    throw Invalid(locate(wrong[0]->toLongLong()),
                  phrase("The column {} has {}, which its type {} cannot hold. Give it another type under columns.",
                         column.name, shownValue(wrong[1].value_or("").toStdString()), column.type));
}

} // namespace penstock
