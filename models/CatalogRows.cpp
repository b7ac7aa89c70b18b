#include "models/CatalogRows.h"

#include "models/Navigator.h"
#include "models/Wording.h"

#include <QRegularExpression>

namespace penstock {

TableColumns layerColumns()
{
    return {{"Layer"}, {"Kind"}, {"Rows", true}, {"Size", true}, {"Source"}};
}

std::vector<TableRow> layerRows(const CatalogSnapshot& catalog)
{
    std::vector<TableRow> rows;
    for (const Layer& layer : catalog.layers) {
        qint64 bytes = 0;
        for (const DataFile& file : layer.content.files)
            bytes += file.bytes;
        const bool isLinked = layer.kind == LayerKind::Linked;
        TableCell source{.text = "Files that were put", .tone = Tone::Muted};
        if (isLinked)
            source = {layer.patterns.join(", ")};
        else if (layer.writer)
            source = {.text = layer.writerName, .link = placeOf(*layer.writer).link()};
        rows.push_back({layer.name,
                        {{.text = layer.name, .strong = true},
                         {title(layer.kind)},
                         {isLinked ? QString() : grouped(layer.content.rows())},
                         {sizeText(bytes), counted(std::ssize(layer.content.files), "file")},
                         source}});
    }
    return rows;
}

TableColumns catalogVersionColumns()
{
    return {{"Version"}, {"Created"}, {"Made by"}, {"Changed layers"}};
}

std::vector<TableRow> catalogVersionRows(const std::vector<CatalogVersion>& versions, Time now)
{
    std::vector<TableRow> rows;
    for (const CatalogVersion& version : versions) {
        const QString number = QString::number(version.number);
        rows.push_back({number,
                        {{number},
                         timeCell(version.created, now),
                         {.text = version.cause, .link = version.job ? placeOf(*version.job).link() : QString()},
                         {version.changedLayers.join(", ")}}});
    }
    return rows;
}

TableColumns QueryPreview::columns() const
{
    static const QRegularExpression number(R"(\A(U?(TINY|SMALL|BIG|HUGE)INT|U?INTEGER|FLOAT|DOUBLE|DECIMAL\(.*\))\z)");
    TableColumns result;
    for (const Column& column : schema)
        result.push_back({column.name, number.match(column.type).hasMatch()});
    return result;
}

QueryPreview previewQuery(Context context, const CatalogQuery& query, const std::stop_token& stop)
{
    constexpr qsizetype longestValue = 2000;
    QueryPreview preview;
    std::stop_source enough;
    const std::stop_callback passOn(stop, [&] { enough.request_stop(); });
    const auto addRow = [&](const std::vector<std::optional<QString>>& values) {
        if (std::ssize(preview.rows) == QueryPreview::maxRows) {
            preview.hasMore = true;
            enough.request_stop();
            return;
        }
        TableRow& row = preview.rows.emplace_back(TableRow{QString::number(preview.rows.size())});
        for (const auto& value : values)
            row.cells.push_back(
                {.text = value.value_or("NULL").left(longestValue), .tone = value ? Tone::Plain : Tone::Muted});
    };
    try {
        CatalogQueries(context).rows(query, {[&](const Schema& schema) { preview.schema = schema; }, addRow},
                                     enough.get_token());
    } catch (const Canceled&) {
        if (!preview.hasMore)
            throw;
    }
    return preview;
}

} // namespace penstock
