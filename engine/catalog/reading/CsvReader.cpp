#include "engine/catalog/SqlParts.h"
#include "engine/catalog/reading/ColumnTypes.h"
#include "engine/catalog/reading/Columns.h"
#include "engine/catalog/reading/CsvScan.h"

#include <deque>

namespace penstock {
namespace {

/// Checks CSV files, and has DuckDB read them: in place if they are tidy and alike, else from one clean copy.
class CsvReader {
public:
    explicit CsvReader(const ReadTask& task)
        : m_task(task)
    {
    }

    QString select()
    {
        for (const QString& path : m_task.paths)
            add(path);
        checkSettingsFit(m_task, m_names);
        chooseTypes();
        const bool isInPlace = canReadInPlace();
        QStringList types;
        for (const ColumnToSelect& column : m_columns)
            types << phrase("{}: {}", column.source, quotedText(column.reading.typeToRead()));
        if (!m_task.settings.fileColumn.isEmpty()) {
            m_columns.push_back({m_task.settings.fileColumn, fileOfRow(m_task, isInPlace ? "file_index" : "part")});
            if (!isInPlace)
                types << "part: 'BIGINT'";
        }
        // DuckDB's threads have to guess where rows begin, and lines within quotes can mislead them.
        const QString rows =
            phrase(R"(read_csv({}, quote = '"', escape = '"', parallel = {}, columns = {{{}}}))",
                   isInPlace ? originals() : cleanCopy(), !m_traits.hasLineEndsInValues, types.join(", "));
        return selectTyped(m_task, rows, m_columns, [this](qint64 row) { return locate(row); });
    }

private:
    struct File {
        TextFile text;
        CsvLayout layout;
        std::vector<qsizetype> places; ///< Of each of `m_names` in its rows, as far as they were known by then.
        qint64 rows = 0;
    };

    void add(const QString& path)
    {
        File& file = m_files.emplace_back(File{TextFile(m_task, path)});
        file.layout = layoutOf(m_task, file.text);
        const CsvScan scan = scanCsv(m_task, file.text, file.layout);
        file.rows = scan.rows;
        m_traits.add(scan.traits);

        QStringList names = file.layout.names;
        QHash<QString, qsizetype> places;
        for (qsizetype place = 0; place < names.size(); ++place) {
            QString& name = names[place];
            for (auto number = place + 1; name.isEmpty() && scan.columns[place].values() > 0; ++number)
                name =
                    names.contains(phrase("column{}", number), Qt::CaseInsensitive) ? "" : phrase("column{}", number);
            places.insert(name.toCaseFolded(), place);
        }
        m_traits.isUntidy |= names.removeAll("") > 0 || (!m_names.isEmpty() && names != m_names);
        if (names != m_names) {
            checkNoneMissing({path}, names, m_names);
            for (const QString& name : names) {
                if (!m_names.contains(name, Qt::CaseInsensitive))
                    m_names << name;
            }
        }
        m_profiles.resize(m_names.size());
        for (qsizetype index = 0; index < m_names.size(); ++index) {
            const ColumnProfile& own =
                scan.columns[file.places.emplace_back(places.value(m_names[index].toCaseFolded()))];
            checkSameKind(m_names[index], m_profiles[index], own);
            m_profiles[index].add(own);
        }
    }

    void checkSameKind(const QString& name, const ColumnProfile& earlier, const ColumnProfile& own) const
    {
        const bool wasTyped = earlier.values() > 0 && !earlier.words && !earlier.codes;
        if (wasTyped && own.words && own.words.count == own.values() && !findColumn(m_task.settings.columns, name)) {
            own.words.refuse(name,
                             "but no text in the files before. If that stands for no value, add it to nullText. Else "
                             "give the column the type VARCHAR under columns.");
        }
    }

    void chooseTypes()
    {
        TypeChooser chooser(m_task.settings, textFrom(m_files.front().layout.delimiter));
        for (const ColumnProfile& profile : m_profiles)
            chooser.learnFrom(profile);
        for (qsizetype index = 0; index < m_names.size(); ++index) {
            const QString& name = m_names[index];
            m_columns.push_back({name, phrase("c{}", index),
                                 chooser.choose(name, m_profiles[index], findColumn(m_task.settings.columns, name))});
        }
    }

    bool canReadInPlace() const
    {
        const std::string& delimiter = m_files.front().layout.delimiter;
        const auto isAlike = [&](const File& file) {
            return file.layout.delimiter == delimiter && !file.text.skipsLines();
        };
        const auto isPlain = [](const ColumnToSelect& column) {
            return column.reading.respelling == ColumnReading::Respelling::None;
        };
        const auto suitsDuck = [&](const QString& text) {
            return !text.contains(textFrom(delimiter)) && !text.contains('"');
        };
        return !m_traits.isUntidy && !(m_traits.hasLf && m_traits.hasCrLf) && m_names.size() > 1
            && std::ranges::all_of(m_files, isAlike) && std::ranges::all_of(m_columns, isPlain)
            && std::ranges::all_of(m_task.settings.nullText, suitsDuck);
    }

    QString originals() const
    {
        QStringList paths;
        for (const File& file : m_files)
            paths << file.text.path();
        QStringList nulls = m_task.settings.nullText + QStringList("");
        nulls.removeDuplicates();
        return phrase("{}, header = true, delim = {}, nullstr = [{}], {}", fileList(paths),
                      quotedText(textFrom(m_files.front().layout.delimiter)), joined(nulls, quotedText),
                      exactCsvOptions(m_traits.hasCrLf, m_traits.longestRow));
    }

    static void appendQuoted(std::string& line, std::string_view value)
    {
        line += '"';
        for (size_t quote = 0; (quote = value.find('"')) != value.npos; value.remove_prefix(quote + 1))
            line.append(value.substr(0, quote + 1)) += '"';
        line.append(value) += "\",";
    }

    QString cleanCopy() const
    {
        const NullTexts nulls(m_task.settings);
        const std::string dateFormat = m_task.settings.dateFormat.toStdString();
        CleanCopy copy(m_task);
        std::string line;
        qint64 longest = 0;
        for (size_t part = 0; const File& file : m_files) {
            readCsvRows(file.text, file.layout.body, file.layout.delimiter, [&](const CsvRow& row) {
                line.clear();
                for (size_t index = 0; index < m_profiles.size(); ++index) {
                    const bool isThere = index < file.places.size() && file.places[index] < std::ssize(row.values);
                    const std::string_view value = isThere ? row.values[file.places[index]] : "";
                    appendQuoted(line,
                                 nulls.contains(value) ? "" : m_columns[index].reading.respelled(value, dateFormat));
                }
                if (!m_task.settings.fileColumn.isEmpty())
                    appendQuoted(line, std::to_string(part));
                line.back() = '\n';
                longest = std::max<qint64>(longest, std::ssize(line));
                copy.write(line);
                return true;
            });
            ++part;
        }
        return phrase("{}, header = false, delim = ',', {}", fileList({copy.finish()}),
                      exactCsvOptions(false, longest));
    }

    Location locate(qint64 row) const
    {
        auto file = m_files.begin();
        for (; row >= file->rows && file + 1 != m_files.end(); ++file)
            row -= file->rows;
        qint64 offset = 0;
        readCsvRows(file->text, file->layout.body, file->layout.delimiter, [&](const CsvRow& found) {
            offset = found.offset;
            return row-- > 0;
        });
        return file->text.locate(offset);
    }

    const ReadTask& m_task;
    std::deque<File> m_files; ///< Profiles point into it.
    CsvTraits m_traits;
    QStringList m_names;
    std::vector<ColumnProfile> m_profiles;
    std::vector<ColumnToSelect> m_columns;
};

} // namespace

QString selectFromCsv(const ReadTask& task)
{
    return CsvReader(task).select();
}

} // namespace penstock
