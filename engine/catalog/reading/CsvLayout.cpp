#include "engine/catalog/reading/CsvLayout.h"

#include "engine/catalog/SqlParts.h"
#include "engine/catalog/reading/ColumnProfile.h"

#include <QRegularExpression>

namespace penstock {
namespace {

constexpr size_t sampleRows = 50;

/// How the first rows fall apart at one delimiter.
struct CsvSample {
    std::string delimiter;
    std::vector<qsizetype> widths;

    bool splitsHeader() const { return !widths.empty() && widths.front() > 1; }
    bool isEven() const { return std::ranges::count(widths, widths.front()) == std::ssize(widths); }
    /// Whether there seems to be a table under a title.
    bool splitsLaterRows() const
    {
        return std::ranges::any_of(widths, [&](qsizetype width) {
            const auto alike = std::ranges::count(widths, width);
            return width > 1 && alike > 1 && 3 * alike >= std::ssize(widths);
        });
    }
};

CsvSample sampleOf(const TextFile& file, ByteRange range, const std::string& delimiter)
{
    CsvSample sample{delimiter};
    try {
        readCsvRows(file, range, delimiter, [&](const CsvRow& row) {
            sample.widths.push_back(std::ssize(row.values));
            return sample.widths.size() < sampleRows;
        });
    } catch (const Invalid&) {
        // Quotes go wrong with the wrong delimiter. With the right one, reading the file reports the fault.
        if (!sample.widths.empty())
            sample.widths.push_back(0);
    }
    return sample;
}

/// DuckDB's choice. It cannot be left to find the rest, since it passes over titles and broken rows without a word.
std::string sniffedDelimiter(const ReadTask& task, const TextFile& file, ByteRange range)
{
    CleanCopy start(task);
    file.readBlocks(range, [&](const TextBlock& block) {
        start.write(QByteArray(block.text.data(), std::ssize(block.text)).replace('\r', '\n').toStdString());
        return block.text.empty() ? std::optional<size_t>(0) : std::nullopt;
    });
    try {
        return task.connection
            .run(phrase(R"(select Delimiter from sniff_csv({}, quote = '"', escape = '"', comment = '', skip = 0,
                           all_varchar = true, ignore_errors = true, strict_mode = false))",
                        quotedText(literalPattern(start.finish()))))
            .at(0)
            .at(0)
            ->toStdString();
    } catch (const QueryFailed&) {
        return {};
    }
}

std::string delimiterOf(const ReadTask& task, const TextFile& file, ByteRange range)
{
    std::vector<CsvSample> samples;
    for (const char* delimiter : {"\t", ";", ",", "|"})
        samples.push_back(sampleOf(file, range, delimiter));
    if (std::ranges::none_of(samples, &CsvSample::splitsHeader)) {
        const auto table = std::ranges::find_if(samples, &CsvSample::splitsLaterRows);
        return table == samples.end() ? "" : table->delimiter;
    }
    std::erase_if(samples, std::not_fn(&CsvSample::splitsHeader));
    if (std::ranges::any_of(samples, &CsvSample::isEven))
        std::erase_if(samples, std::not_fn(&CsvSample::isEven));
    if (samples.size() == 1)
        return samples[0].delimiter;

    const std::string sniffed = sniffedDelimiter(task, file, range);
    const auto chosen = std::ranges::find(samples, sniffed, &CsvSample::delimiter);
    const auto isRival = [&](const CsvSample& other) {
        return other.delimiter != sniffed && other.widths.front() >= chosen->widths.front();
    };
    if (chosen == samples.end() || std::ranges::any_of(samples, isRival)) {
        const auto shown = [](const CsvSample& sample) {
            return sample.delimiter == "\t" ? "tab" : shownValue(sample.delimiter);
        };
        throw Invalid(file.locate(range.from),
                      phrase("The values may be separated by {}. Set delimiter.", joined(samples, shown, " or by ")));
    }
    return sniffed;
}

/// Years may well name columns, but a row that starts with a number or holds an amount is no header.
bool looksLikeValues(const QStringList& names)
{
    ColumnProfile all;
    for (const QString& name : names) {
        all.add({name.toStdString()}, {});
        if (all.spelled || (all.values() == 1 && (all.integers || all.dates.all)))
            return true;
    }
    return false;
}

bool columnsStandForHeader(const ReadSettings& settings, const QStringList& firstRow)
{
    return std::ssize(settings.columns) == firstRow.size() && (settings.skip || looksLikeValues(firstRow))
        && std::ranges::none_of(firstRow, [&](const QString& name) { return findColumn(settings.columns, name); });
}

void checkHeader(const ReadTask& task, const TextFile& file, const CsvLayout& layout)
{
    if (!task.settings.skip && looksLikeValues(layout.names)) {
        throw Invalid(file.locate(layout.headerOffset),
                      "This looks like values, not a header. If the file has none, name all of its columns in their "
                      "order under columns. If this is the header, set skip to 0.");
    }
    QSet<QString> seen;
    for (const QString& name : layout.names) {
        if (!name.isEmpty() && seen.contains(name.toCaseFolded())) {
            throw Invalid(file.locate(layout.headerOffset),
                          phrase("The header has the name {} twice. {}", name, adviceOnHeader(file, layout)));
        }
        seen.insert(name.toCaseFolded());
    }
}

} // namespace

CsvLayout layoutOf(const ReadTask& task, const TextFile& file)
{
    static const QRegularExpression excelsHint(R"re(\A"?sep=(.)"?[\r\n])re");
    ByteRange range = file.content();
    CsvLayout layout{.delimiter = task.settings.delimiter.toStdString()};
    if (const auto hint = excelsHint.match(QString::fromUtf8(file.bytesAt(range.from, 12))); hint.hasMatch()) {
        range.from = file.lineAfter(range.from);
        layout.delimiter = layout.delimiter.empty() ? hint.captured(1).toStdString() : layout.delimiter;
    }
    if (layout.delimiter.empty())
        layout.delimiter = delimiterOf(task, file, range);

    layout.body = {range.to, range.to};
    bool hidesSigns = false;
    layout.traits = readCsvRows(file, range, layout.delimiter, [&](const CsvRow& row) {
        if (!layout.names.isEmpty()) {
            layout.body.from = row.offset;
            return false;
        }
        if (std::ssize(row.values) > maxColumns)
            throw Invalid(file.locate(row.offset), phrase("The header has more than {} names.", grouped(maxColumns)));
        layout.headerOffset = row.offset;
        // When DuckDB passes over a header, it misses a quote that follows a byte-order mark.
        hidesSigns = row.offset > 0 && row.values[0].find_first_of("\r\n" + layout.delimiter) != std::string::npos;
        for (const std::string_view name : row.values)
            layout.names << textFrom(name).trimmed();
        return true;
    });
    layout.traits.isUntidy |= hidesSigns || layout.headerOffset != file.content().from;
    if (layout.names.isEmpty()) {
        if (task.settings.columns.empty())
            throw Invalid({file.name()}, "The file is empty: it has not even a header.");
        layout.names = columnNames(task.settings.columns);
        layout.traits.isUntidy = true;
    } else if (columnsStandForHeader(task.settings, layout.names)) {
        layout.names = columnNames(task.settings.columns);
        layout.body.from = layout.headerOffset;
        layout.traits.isUntidy = true;
    } else {
        checkHeader(task, file, layout);
    }
    return layout;
}

QString adviceOnHeader(const TextFile& file, const CsvLayout& layout)
{
    // The likeliest header is the first row that fills the most columns, with no name twice.
    qsizetype mostNames = 0;
    qint64 offset = layout.headerOffset;
    size_t rows = 0;
    readCsvRows(file, {layout.headerOffset, layout.body.to}, layout.delimiter, [&](const CsvRow& row) {
        QSet<QString> names;
        bool areWords = true;
        for (const std::string_view value : row.values) {
            if (!value.empty())
                names.insert(textFrom(value).toCaseFolded());
            areWords &= !numberSpelling(value, '.') && !numberSpelling(value, ',');
        }
        if (names.size() > mostNames && (areWords || rows == 0)) {
            mostNames = names.size();
            offset = row.offset;
        }
        return ++rows < sampleRows;
    });
    if (offset == layout.headerOffset)
        return "Correct the file, or set delimiter, or set skip to the number of lines above the header.";
    const int line = file.locate(offset).line;
    return phrase("If the header is in line {}, set skip to {}.{}", line, line - 1,
                  layout.names.size() > 1 ? ""
                                          : " If there is one column, set delimiter to a sign that it does not hold.");
}

} // namespace penstock
