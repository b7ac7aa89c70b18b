#include "engine/catalog/FileReader.h"
#include "engine/catalog/SqlParts.h"
#include "engine/catalog/StoredTables.h"
#include "engine/catalog/Widening.h"
#include "engine/query/SqlOutline.h"
#include "engine/query/SqlType.h"

#include <QRegularExpression>

namespace penstock {
namespace {

/// A plain value in a form that `to_json` spells exactly and validly.
QString readyForJson(const QString& value, const QString& type)
{
    if (type.startsWith("TIMESTAMP")) {
        const bool hasNanoseconds = type == "TIMESTAMP_NS";
        return phrase(
            R"(regexp_replace(strftime({}::{}, '%Y-%m-%dT%H:%M:%S.{}Z'), '(\.\d{{3}}(?:\d{{3}})??)0*Z$', '\1Z'))",
            value, hasNanoseconds ? "timestamp_ns" : "timestamp", hasNanoseconds ? "%n" : "%f");
    }
    if (type == "DOUBLE" || type == "FLOAT") {
        // By way of text, the FLOAT 0.1 stays 0.1. JSON has no numbers for the other three.
        return phrase("case when isfinite({0}) then to_json({0}{1}) when isnan({0}) then to_json('NaN') "
                      "when {0} > 0 then to_json('Infinity') when {0} < 0 then to_json('-Infinity') end",
                      value, type == "FLOAT" ? "::varchar::double" : "");
    }
    // With no room for a digit before the point, DuckDB writes .5, which is not JSON.
    static const QRegularExpression onlyFraction(R"(\ADECIMAL\((\d+),\1\)\z)");
    if (const auto match = onlyFraction.match(type); match.hasMatch()) {
        const int scale = match.captured(1).toInt();
        return scale < 38 ? phrase("{}::decimal(38,{})", value, scale)
                          : phrase("replace({}::varchar, '.', '0.')", value);
    }
    return value;
}

/// Writes values as they are, with commas between.
qint64 copyTo(DuckConnection& connection, const QString& query, const QString& path, bool withHeader = false)
{
    return numberFrom(
        connection,
        phrase("copy {} to {} (format csv, compression none, use_tmp_file false, quote '', escape '', header {})",
               subquery(query), quotedText(path), withHeader));
}

/// With quotes where CSV needs them. DuckDB would leave them off text that starts or ends with a space, which readers
/// take for padding.
QString selectAsCsv(DuckConnection& connection, const QString& query)
{
    static const QString needsQuotes = R"(^$|^[ \t]|[ \t]$|[",;|\t\r\n])";
    const QString values = joined(connection.describe(query), [](const Column& column) {
        const QString value = "result." + quotedName(column.name);
        const QString name =
            quotedName(column.name.contains(QRegularExpression(needsQuotes)) ? quotedName(column.name) : column.name);
        if (scaleOf(column.type) || isFloating(column.type) || isDateOrTimestamp(column.type))
            return phrase("{} as {}", value, name);
        return phrase(R"(if(regexp_matches({0}, {1}), '"' || replace({0}, '"', '""') || '"', {0}) as {2})",
                      value + "::varchar", quotedText(needsQuotes), name);
    });
    return phrase("select {} from {} result", values, subquery(query));
}

/// Its one column as text, where each value is certain to take one line.
QString selectAsLines(DuckConnection& connection, const QString& query)
{
    if (const Schema schema = connection.describe(query); schema.size() != 1) {
        throw Failed(phrase("The format lines holds one column, but the rows have {}. Use another format.",
                            listed(columnNames(schema))));
    }
    return phrase(R"(select if(regexp_matches(#1::varchar, '[\r\n]'),
        error('A value has a line break, which the format lines cannot hold. Use another format.'), #1::varchar) from {})",
                  subquery(query));
}

} // namespace

QString selectAsJson(DuckConnection& connection, const QString& query)
{
    const QString fields = joined(connection.describe(query), [](const Column& column) {
        const QString name = quotedName(column.name);
        return phrase("{} := {}", name, SqlType::parse(column.type).converted("result." + name, readyForJson));
    });
    return phrase("select to_json(struct_pack({}))::varchar from {} result", fields, subquery(query));
}

qint64 writeQueryToFile(DuckConnection& connection, const QString& query, const QString& path, FileFormat format)
{
    switch (format) {
    case FileFormat::Csv:
        return copyTo(connection, selectAsCsv(connection, query), path, true);
    case FileFormat::Json:
        return copyTo(connection, selectAsJson(connection, query), path);
    case FileFormat::Lines:
        return copyTo(connection, selectAsLines(connection, query), path);
    case FileFormat::Parquet:
        break;
    }
    return writeParquet(connection, query, {}, path).rows();
}

} // namespace penstock
