#include "engine/catalog/FileReader.h"

#include "engine/catalog/SqlParts.h"

namespace penstock {

std::optional<FileFormat> formatByEnding(const QString& path)
{
    using enum FileFormat;
    static const std::map<QString, FileFormat> formats{{"csv", Csv},    {"tsv", Csv},     {"json", Json},
                                                       {"jsonl", Json}, {"ndjson", Json}, {"parquet", Parquet}};
    const QString name = path.endsWith(".gz", Qt::CaseInsensitive) ? path.chopped(3) : path;
    const auto found = formats.find(name.section('.', -1).toLower());
    return found == formats.end() ? std::nullopt : std::optional(found->second);
}

QString selectFromFiles(DuckConnection&, const QStringList& paths, const ReadSettings& settings, const QString&)
{
    const auto format = settings.format ? settings.format : formatByEnding(paths.value(0));
    if (!format)
        throw Invalid({paths.value(0)}, "Its ending names no format. Set format to csv, json, parquet or lines.");
    QString arguments = fileList(paths) + ", hive_partitioning = false";
    if (!settings.fileColumn.isEmpty())
        arguments += ", filename = " + quotedText(settings.fileColumn);
    if (format == FileFormat::Lines) {
        return phrase("select * from read_csv({}, columns = {{line: varchar}}, delim = chr(1114111), quote = '', "
                      "header = false, auto_detect = false, strict_mode = false) where line is not null",
                      arguments);
    }
    return phrase("select * from read_{}({}, union_by_name = true{})", word(*format), arguments,
                  format == FileFormat::Parquet ? "" : ", sample_size = -1");
}

} // namespace penstock
