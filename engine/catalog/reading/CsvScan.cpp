#include "engine/catalog/reading/CsvScan.h"

#include "engine/catalog/SqlParts.h"
#include "engine/catalog/Widening.h"

#include <QRegularExpression>

namespace penstock {
namespace {

class CsvScanner {
public:
    CsvScanner(const ReadTask& task, const TextFile& file, const CsvLayout& layout)
        : m_settings(task.settings)
        , m_file(file)
        , m_layout(layout)
        , m_nulls(task.settings)
        , m_dateFormat(task.settings.dateFormat.toStdString())
    {
        for (const QString& name : layout.names) {
            const Column* declared = findColumn(m_settings.columns, name);
            m_expectsDate.push_back(declared && isDateOrTimestamp(declared->type));
            m_header.push_back(name.toStdString());
            if (!name.isEmpty())
                m_namedWidth = m_header.size();
        }
    }

    CsvScan scanAll() const
    {
        CsvScan whole{.columns = std::vector<ColumnProfile>(m_header.size()), .traits = m_layout.traits};
        for (auto& [range, part] : m_file.inParts(m_layout.body, [this](ByteRange own) { return scan(own); })) {
            try {
                append(whole, part.get());
            } catch (const Invalid&) {
                if (range.to == m_layout.body.to)
                    throw;
                // The part may have ended within quotes, and then those after it began in the wrong place.
                append(whole, scan({range.from, m_layout.body.to}));
                break;
            }
        }
        checkUnnamedColumns(whole);
        checkFirstRow(whole);
        checkLastRow(whole);
        return whole;
    }

private:
    static void append(CsvScan& whole, const CsvScan& part)
    {
        for (size_t index = 0; index < part.columns.size(); ++index)
            whole.columns[index].add(part.columns[index]);
        whole.traits.add(part.traits);
        whole.rows += part.rows;
        whole.lastRowOffset = std::max(whole.lastRowOffset, part.lastRowOffset);
    }

    CsvScan scan(ByteRange range, qint64 mostRows = -1) const
    {
        CsvScan part{.columns = std::vector<ColumnProfile>(m_header.size())};
        bool isRagged = false;
        part.traits = readCsvRows(m_file, range, m_layout.delimiter, [&](const CsvRow& row) {
            if (row.values.size() != m_header.size()) {
                checkWidth(row);
                isRagged = true;
            }
            if (m_header.size() > 1 && std::ranges::equal(row.values, m_header))
                throw Invalid(m_file.locate(row.offset), "The header stands here again. Delete this line.");
            for (size_t index = 0, count = std::min(row.values.size(), m_header.size()); index < count; ++index) {
                if (const std::string_view value = row.values[index]; !value.empty() && !m_nulls.contains(value))
                    part.columns[index].add({value, &m_file, row.offset}, m_dateFormat, m_expectsDate[index]);
            }
            part.lastRowOffset = row.offset;
            return ++part.rows != mostRows;
        });
        part.traits.isUntidy |= isRagged;
        return part;
    }

    /// Separators at the end of a row do no harm.
    void checkWidth(const CsvRow& row) const
    {
        const auto beyond = row.values.begin() + static_cast<qsizetype>(std::min(m_header.size(), row.values.size()));
        if (row.values.size() >= m_namedWidth
            && std::all_of(beyond, row.values.end(), std::mem_fn(&std::string_view::empty)))
            return;
        const bool isCutOff = row.values.size() < m_namedWidth && m_file.lineAfter(row.offset) == m_file.content().to;
        throw Invalid(m_file.locate(row.offset),
                      phrase("The row has {}, but the header has {}. {}", counted(std::ssize(row.values), "value"),
                             counted(static_cast<qint64>(m_namedWidth), "name"),
                             isCutOff ? "Is the file cut off?" : adviceOnHeader(m_file, m_layout)));
    }

    /// Many programs leave the first column unnamed. Other gaps are the sign of a title.
    void checkUnnamedColumns(const CsvScan& whole) const
    {
        for (size_t index = 1; index < m_header.size() && !m_settings.skip; ++index) {
            if (m_header[index].empty() && whole.columns[index].values() > 0) {
                throw Invalid(m_file.locate(m_layout.headerOffset),
                              phrase("The header has no name for column {}, which has values. {}", index + 1,
                                     adviceOnHeader(m_file, m_layout)));
            }
        }
    }

    bool isDeclared(size_t index) const { return findColumn(m_settings.columns, textFrom(m_header[index])); }

    /// Words alone, above columns of numbers or dates, are units or the real header.
    void checkFirstRow(const CsvScan& whole) const
    {
        const CsvScan first = scan(m_layout.body, 1);
        const auto hasOnlyWords = [](const ColumnProfile& column) { return column.values() == column.words.count; };
        if (m_header.size() < 2 || !std::ranges::all_of(first.columns, hasOnlyWords))
            return;
        for (size_t index = 0; index < m_header.size(); ++index) {
            const ColumnProfile& column = whole.columns[index];
            if (first.columns[index].words && column.words.count == 1 && column.values() > 1 && !column.gaps
                && !isDeclared(index)) {
                const int line = m_file.locate(m_layout.body.from).line;
                column.words.refuse(textFrom(m_header[index]),
                                    phrase("in what looks like a second header. If this is the header, set skip to {}. "
                                           "If it holds units, set skip to {} and name all columns under columns. If "
                                           "it holds values, give the column the type VARCHAR there.",
                                           line - 1, line));
            }
        }
    }

    /// Taken for a row, totals would count everything twice.
    void checkLastRow(const CsvScan& whole) const
    {
        static const QRegularExpression label(R"(\A(?:(?:grand )?totals?|sum|summe|gesamt(?:summe)?):?\z)",
                                              QRegularExpression::CaseInsensitiveOption);
        if (whole.rows < 3)
            return;
        const std::vector<ColumnProfile> last = scan({whole.lastRowOffset, m_layout.body.to}, 1).columns;
        const auto first = std::ranges::find_if(last, &ColumnProfile::values);
        if (first == last.end() || std::ranges::none_of(last, &ColumnProfile::numbers)
            || isDeclared(first - last.begin()))
            return;
        if (label.match(textFrom(first->words.first)).hasMatch()) {
            first->words.refuse(textFrom(m_header[first - last.begin()]),
                                "so the last row looks like totals, which sums would count twice. Delete it, or to "
                                "keep it give the column the type VARCHAR under columns.");
        }
    }

    const ReadSettings& m_settings;
    const TextFile& m_file;
    const CsvLayout& m_layout;
    NullTexts m_nulls;
    std::string m_dateFormat;
    std::vector<std::string> m_header;
    std::vector<char> m_expectsDate;
    size_t m_namedWidth = 0;
};

} // namespace

CsvScan scanCsv(const ReadTask& task, const TextFile& file, const CsvLayout& layout)
{
    return CsvScanner(task, file, layout).scanAll();
}

} // namespace penstock
