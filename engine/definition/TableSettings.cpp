#include "engine/definition/TableSettings.h"

#include "engine/core/Names.h"

#include <QHash>
#include <QSet>

namespace penstock {
namespace {

/// Refuses a column that is named twice, in any letter case.
class DistinctColumns {
public:
    const QString& add(const QString& column, const YamlValue& place)
    {
        if (column.isEmpty())
            place.refuse("A column's name is empty.");
        if (m_seen.contains(column.toCaseFolded()))
            place.refuse(phrase("The column \"{}\" is named twice.", column));
        m_seen.insert(column.toCaseFolded());
        return column;
    }

private:
    QSet<QString> m_seen;
};

QStringList readColumnNames(const YamlValue& value)
{
    DistinctColumns distinct;
    QStringList names;
    for (const YamlValue& item : value.oneOrMore())
        names << distinct.add(item.text(), item);
    if (names.isEmpty())
        value.refuse(phrase("\"{}\" names no column.", value.key()));
    return names;
}

ReadSettings readReadSettings(const YamlValue& input)
{
    const auto textOf = [&](const QString& key) {
        const YamlValue* value = input.find(key);
        return value ? value->nonEmptyText() : QString();
    };
    ReadSettings settings{.fileColumn = textOf("fileColumn"),
                          .delimiter = textOf("delimiter"),
                          .decimal = textOf("decimal"),
                          .dateFormat = textOf("dateFormat"),
                          .encoding = textOf("encoding")};
    if (const YamlValue* format = input.find("format"))
        settings.format = format->word<FileFormat>();
    if (const YamlValue* columns = input.find("columns"))
        settings.columns = readColumns(*columns);
    if (const YamlValue* skip = input.find("skip"))
        settings.skip = skip->wholeNumber();
    if (const YamlValue* nullText = input.find("nullText")) {
        for (const YamlValue& item : nullText->oneOrMore())
            settings.nullText << item.text();
    }
    if (const YamlValue* decimal = input.find("decimal"); decimal && decimal->text() != "." && decimal->text() != ",")
        decimal->refuse(phrase("\"decimal\" must be \".\" or \",\", not \"{}\".", decimal->text()));
    return settings;
}

Input readInput(const YamlValue& entry)
{
    const QStringList parts = entry.key().split('.');
    if (parts.size() != 2)
        entry.refuse(
            phrase("The input \"{}\" must be named ID.LAYER, with one dot, such as shop.orders.", entry.key()));
    entry.here([&] {
        checkInputCatalogId(parts[0]);
        checkIdentifier("layer name", parts[1]);
    });
    entry.allowOnly({"files", "format", "columns", "fileColumn", "delimiter", "decimal", "dateFormat", "encoding",
                     "skip", "nullText"});
    Input input{.catalogId = parts[0], .layer = parts[1], .settings = readReadSettings(entry), .where = entry.where()};
    if (const YamlValue* files = entry.find("files")) {
        for (const YamlValue& pattern : files->oneOrMore())
            input.files << pattern.nonEmptyText();
    }
    return input;
}

QString readLayerName(const YamlValue& value)
{
    value.convert([](const QString& text) { checkIdentifier("layer name", text); });
    return value.text();
}

void readMergeRules(const YamlValue& mapping, Output& output)
{
    output.key = readColumnNames(mapping.require("key", "An output with \"mode: merge\""));
    const YamlValue* combine = mapping.find("combine");
    if (!combine)
        return;
    DistinctColumns distinct;
    for (const YamlValue& entry : combine->entries()) {
        if ((output.key + output.partition).contains(entry.key(), Qt::CaseInsensitive))
            entry.refuse(
                phrase("The column \"{}\" is in the key or partition, so it cannot be combined.", entry.key()));
        output.combine[distinct.add(entry.key(), entry)] = entry.word<Combine>();
    }
}

} // namespace

std::vector<Input> readInputs(const YamlValue& mapping)
{
    std::vector<Input> inputs;
    QHash<QString, QString> spellings;
    for (const YamlValue& entry : mapping.entries()) {
        inputs.push_back(readInput(entry));
        for (const QString& name : {inputs.back().catalogId, entry.key()}) {
            const QString earlier = spellings.value(name.toCaseFolded(), name);
            if (earlier != name)
                entry.refuse(phrase("{} and {} differ only in letter case, which SQL ignores.", earlier, name));
            spellings.insert(name.toCaseFolded(), name);
        }
    }
    return inputs;
}

void checkInputCatalogId(const QString& id)
{
    checkIdentifier("input catalog ID", id);
    static const QStringList reserved{"main", "temp", "system", "memory", "information_schema", "pg_catalog"};
    if (reserved.contains(id, Qt::CaseInsensitive))
        throw Invalid(phrase("SQL reserves the name \"{}\". Choose another input catalog ID.", id));
}

Schema readColumns(const YamlValue& mapping)
{
    DistinctColumns distinct;
    Schema columns;
    for (const YamlValue& entry : mapping.entries()) {
        // Between { and }, YAML ends the value at the comma of decimal(10,2).
        if (entry.text().count('(') != entry.text().count(')'))
            entry.refuse(
                phrase("The type of \"{}\" is cut short. Put a type that holds a comma in quotes.", entry.key()));
        columns.push_back({distinct.add(entry.key(), entry), entry.nonEmptyText()});
    }
    return columns;
}

Output readOutput(const YamlValue& value)
{
    if (!value.isMapping())
        return {.layer = readLayerName(value)};
    value.allowOnly({"layer", "mode", "partition", "key", "combine"});
    Output output{.layer = readLayerName(value.require("layer", "The output"))};
    if (const YamlValue* mode = value.find("mode"))
        output.mode = mode->word<OutputMode>();
    if (const YamlValue* partition = value.find("partition"))
        output.partition = readColumnNames(*partition);
    if (output.mode == OutputMode::Merge) {
        readMergeRules(value, output);
        return output;
    }
    for (const char* key : {"key", "combine"}) {
        if (const YamlValue* rule = value.find(key))
            rule->refuse(phrase("\"{}\" needs \"mode: merge\", but the mode is {}.", key, word(output.mode)));
    }
    return output;
}

} // namespace penstock
