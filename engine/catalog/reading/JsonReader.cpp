#include "engine/catalog/SqlParts.h"
#include "engine/catalog/reading/Columns.h"
#include "engine/catalog/reading/JsonShape.h"

#include <rapidjson/stringbuffer.h>
#include <rapidjson/writer.h>

#include <deque>
#include <set>

namespace penstock {
namespace {

/// Writes records again, a line each, with keys as their shapes spell them. Numbers become text, from which DuckDB
/// takes them exactly. What is kept as JSON stays as it is.
class JsonRewriter : public JsonListener {
public:
    JsonRewriter(const ReadTask& task, const JsonShape& records)
        : m_settings(task.settings)
        , m_nulls(task.settings)
        , m_dateFormat(task.settings.dateFormat.toStdString())
        , m_copy(task)
        , m_levels{{.next = &records}}
    {
    }

    void rewrite(const TextFile& file)
    {
        m_fileName = file.name().toStdString();
        readJsonRecords(file, *this);
    }

    QString finish() { return m_copy.finish(); }

private:
    struct Level {
        const JsonShape* container = nullptr;
        const JsonShape* next = nullptr;
    };

    void writeText(std::string_view text) { m_writer.String(text.data(), static_cast<unsigned>(text.size())); }

    void scalar(Scalar kind, std::string_view text) override
    {
        const JsonShape* shape = m_levels.back().next;
        if (kind == Scalar::Null || (shape && m_nulls.contains(text)))
            m_writer.Null();
        else if (shape && !shape->isOpaque())
            writeText(shape->reading.respelled(text, m_dateFormat));
        else if (kind == Scalar::Text)
            writeText(text);
        else
            m_writer.RawValue(text.data(), text.size(), rapidjson::kNumberType);
    }

    void key(std::string_view name) override
    {
        Level& level = m_levels.back();
        if (level.container) {
            const auto field = level.container->fieldBySpelling.find(name);
            level.next = field == level.container->fieldBySpelling.end() ? nullptr : field->second;
        }
        level.next ? writeText(level.next->name.toStdString()) : writeText(name);
    }

    void open(char bracket) override
    {
        const JsonShape* shape = m_levels.back().next;
        if (shape && m_levels.size() > 1 && (shape->isOpaque() || shape->declared))
            shape = nullptr;
        m_levels.push_back({shape, shape ? shape->items.get() : nullptr});
        bracket == '{' ? m_writer.StartObject() : m_writer.StartArray();
    }

    void close(char bracket) override
    {
        m_levels.pop_back();
        const bool endsRecord = m_levels.size() == 1;
        if (endsRecord && !m_settings.fileColumn.isEmpty()) {
            writeText(m_settings.fileColumn.toStdString());
            writeText(m_fileName);
        }
        bracket == '}' ? m_writer.EndObject() : m_writer.EndArray();
        if (!endsRecord)
            return;
        m_line.Put('\n');
        m_copy.write({m_line.GetString(), m_line.GetSize()});
        m_line.Clear();
        m_writer.Reset(m_line);
    }

    const ReadSettings& m_settings;
    NullTexts m_nulls;
    std::string m_dateFormat;
    std::string m_fileName;
    CleanCopy m_copy;
    std::vector<Level> m_levels;
    rapidjson::StringBuffer m_line;
    rapidjson::Writer<rapidjson::StringBuffer> m_writer{m_line};
};

class JsonRecordFinder : public JsonListener {
public:
    explicit JsonRecordFinder(qint64 index)
        : m_toPass(index)
    {
    }

    std::optional<qint64> start;

private:
    void scalar(Scalar, std::string_view) override {}
    void key(std::string_view) override {}
    void close(char) override { --m_depth; }
    void open(char) override
    {
        if (m_depth++ == 0 && m_toPass-- == 0)
            start = offset;
    }

    qint64 m_toPass;
    int m_depth = 0;
};

Location locateRecord(const std::deque<TextFile>& files, qint64 index)
{
    JsonRecordFinder finder(index);
    for (const TextFile& file : files) {
        readJsonRecords(file, finder);
        if (finder.start)
            return file.locate(*finder.start);
    }
    return {files.back().name()};
}

/// A key that no record has is a column of NULL, since JSON leaves out what has no value.
std::vector<ColumnToSelect> columnsOf(const JsonShape& records, const ReadSettings& settings)
{
    std::vector<ColumnToSelect> columns;
    QStringList names;
    for (const auto& field : records.fields) {
        columns.push_back({field->name, "record." + quotedName(field->name), field->reading});
        names << field->name;
    }
    for (const Column& declared : settings.columns) {
        if (!names.contains(declared.name, Qt::CaseInsensitive))
            columns.push_back({declared.name, "record." + quotedName(declared.name), {declared.type}});
    }
    return columns;
}

} // namespace

QString selectFromJson(const ReadTask& task)
{
    std::deque<TextFile> files; // Profiles point into it.
    JsonShapeFinder shapes(task.settings);
    std::set<JsonFraming> framings;
    QStringList paths;
    for (const QString& path : task.paths) {
        const TextFile& file = files.emplace_back(task, path);
        const JsonFraming framing = shapes.read(file);
        framings.insert(file.content().from == 0 ? framing : JsonFraming::Other);
        paths << file.path();
    }
    shapes.chooseTypes();
    std::vector<ColumnToSelect> columns = columnsOf(shapes.records, task.settings);
    if (columns.empty())
        throw Invalid({task.paths.first()},
                      "The file is empty of keys, so its columns are not known. Name them under columns.");
    QStringList names;
    for (const ColumnToSelect& column : columns)
        names << column.name;
    checkSettingsFit(task, names);

    const QString& fileColumn = task.settings.fileColumn;
    if (!fileColumn.isEmpty())
        columns.push_back({fileColumn, "record." + quotedName(fileColumn)});
    if (shapes.needsRewriting || framings.size() > 1 || framings.contains(JsonFraming::Other)
        || !fileColumn.isEmpty()) {
        JsonRewriter rewriter(task, shapes.records);
        for (const TextFile& file : files)
            rewriter.rewrite(file);
        paths = {rewriter.finish()};
        framings = {JsonFraming::Lines};
    }
    const QString types = joined(columns, [](const ColumnToSelect& column) {
        return phrase("{}: {}", quotedName(column.name), quotedText(column.reading.typeToRead()));
    });
    const QString rows =
        phrase("read_json({}, format = '{}', records = true, compression = 'uncompressed', "
               "hive_partitioning = false, columns = {{{}}}) record",
               fileList(paths), framings.contains(JsonFraming::Array) ? "array" : "newline_delimited", types);
    return selectTyped(task, rows, columns, [&](qint64 index) { return locateRecord(files, index); });
}

} // namespace penstock
