#include "engine/catalog/FileReader.h"

#include "engine/catalog/SqlParts.h"
#include "engine/catalog/reading/CheckedFiles.h"
#include "engine/catalog/reading/Columns.h"

namespace penstock {
namespace {

ReadSettings checkedSettings(DuckConnection& connection, ReadSettings settings)
{
    if (settings.delimiter == "\\t" || settings.delimiter == "tab")
        settings.delimiter = "\t";
    if (settings.delimiter.contains('"') || settings.delimiter.contains('\n') || settings.delimiter.contains('\r'))
        throw Invalid("The setting delimiter cannot hold a quote or a line end.");
    if (!QStringList{"", ".", ","}.contains(settings.decimal))
        throw Invalid(phrase("The setting decimal must be \".\" or \",\", not \"{}\".", settings.decimal));
    if (!settings.dateFormat.isEmpty() && !settings.dateFormat.contains('%'))
        throw Invalid(phrase("The setting dateFormat is written like %d/%m/%Y, not \"{}\".", settings.dateFormat));
    if (settings.skip.value_or(0) < 0)
        throw Invalid("The setting skip cannot be negative.");
    settings.columns = resolvedTypes(connection, settings.columns);
    return settings;
}

QString selectByFormat(const ReadTask& task)
{
    switch (*task.settings.format) {
    case FileFormat::Csv:
        return selectFromCsv(task);
    case FileFormat::Json:
        return selectFromJson(task);
    case FileFormat::Lines:
        return selectFromLines(task);
    case FileFormat::Parquet:
        break;
    }
    return selectFromParquet(task);
}

} // namespace

std::optional<FileFormat> formatByEnding(const QString& path)
{
    using enum FileFormat;
    static const std::map<QString, FileFormat> formats{{"csv", Csv},    {"tsv", Csv},     {"json", Json},
                                                       {"jsonl", Json}, {"ndjson", Json}, {"parquet", Parquet}};
    const QString name = path.endsWith(".gz", Qt::CaseInsensitive) ? path.chopped(3) : path;
    const auto found = formats.find(name.section('.', -1).toLower());
    return found == formats.end() ? std::nullopt : std::optional(found->second);
}

FileFormat commonFormat(const QStringList& paths)
{
    const auto first = formatByEnding(paths.first());
    for (const QString& path : paths) {
        const auto format = formatByEnding(path);
        if (!format)
            throw Invalid({path}, "Its ending names no format. Set format to csv, json, parquet or lines.");
        if (format != first) {
            throw Invalid({path},
                          phrase("This is {}, but {} is {}. Files that are read together have one format.",
                                 word(*format), paths.first(), word(*first)));
        }
    }
    return *first;
}

QString selectFromFiles(DuckConnection& connection, const QStringList& paths, const ReadSettings& settings,
                        const QString& scratchFolder)
{
    ReadTask task{connection, paths, checkedSettings(connection, settings), newFileIn(scratchFolder, "copies")};
    task.settings.format = settings.format ? *settings.format : commonFormat(paths);
    return checkedOnce(task, selectByFormat);
}

} // namespace penstock
