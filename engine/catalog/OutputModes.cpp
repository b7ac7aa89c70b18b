#include "engine/catalog/OutputModes.h"

#include "engine/catalog/SqlParts.h"
#include "engine/catalog/StoredTables.h"
#include "engine/catalog/Widening.h"

#include <set>

namespace penstock {
namespace {

// Names for columns of our own, beside the user's.
constexpr auto placeColumn = "\"penstock:place\"";
constexpr auto sourceColumn = "penstock:file";

QString withPlaces(const StoredTable& table)
{
    return phrase("(select *, row_number() over () as {} from ({}))", placeColumn, selectFromStored(table));
}

/// The condition that the rows `old` and `new` agree in these columns, where NULL equals NULL.
QString agreeIn(const QStringList& columns)
{
    return joined(
        columns, [](const QString& name) { return phrase("old.{0} is not distinct from new.{0}", quotedName(name)); },
        " and ");
}

/// Brings new rows and a layer's rows together. All files of a layer have the same columns and types, so that any
/// tool can read them as one table; a change of schema therefore rewrites the layer.
class LayerUpdate {
public:
    LayerUpdate(DuckConnection& connection, const Output& output, const QString& folder)
        : m_connection(connection)
        , m_output(output)
        , m_folder(folder)
    {
    }

    StoredTable apply(const std::optional<StoredTable>& current, const StoredTable& rows)
    {
        checkNamedColumns(rows.schema);
        if (m_output.mode == OutputMode::Replace && m_output.partition.isEmpty())
            return rows;

        const StoredTable earlier = current.value_or(StoredTable{.schema = rows.schema});
        const Schema schema = commonSchema(earlier, rows);
        StoredTable result = conformed(earlier, schema);
        StoredTable added = conformed(rows, schema);
        if (m_output.mode == OutputMode::Merge) {
            checkKeysAreUnique(added);
            added = merged(takeFilesMeeting(result, added, m_output.key), added);
        } else if (m_output.mode == OutputMode::Replace) {
            const StoredTable touched = takeFilesMeeting(result, added, m_output.partition);
            addFiles(result, outsidePartitions(touched, added));
        }
        addFiles(result, added);
        return result;
    }

private:
    static void addFiles(StoredTable& table, const StoredTable& more)
    {
        std::ranges::copy_if(more.files, std::back_inserter(table.files),
                             [](const DataFile& file) { return file.rows > 0; });
    }

    StoredTable store(const QString& query) { return storeRows(m_connection, query, {}, m_folder); }

    std::optional<Combine> combineOf(const Column& column) const
    {
        for (const auto& [name, combine] : m_output.combine) {
            if (name.compare(column.name, Qt::CaseInsensitive) == 0)
                return combine;
        }
        return std::nullopt;
    }

    bool isKey(const Column& column) const { return m_output.key.contains(column.name, Qt::CaseInsensitive); }

    bool combinesEveryColumn(const Schema& schema) const
    {
        return std::ranges::all_of(schema, [&](const Column& column) { return isKey(column) || combineOf(column); });
    }

    void checkNamedColumns(const Schema& schema) const
    {
        if (m_output.mode == OutputMode::Merge && m_output.key.isEmpty())
            throw Failed(phrase("Merging into the layer {} needs a key.", m_output.layer));
        QStringList named = m_output.partition + m_output.key;
        for (const auto& entry : m_output.combine)
            named << entry.first;
        for (const QString& name : named) {
            if (!findColumn(schema, name)) {
                throw Failed(phrase("The output to the layer {} names the column {}, which the rows do not have.{}",
                                    m_output.layer, name, didYouMean(name, columnNames(schema))));
            }
        }
    }

    /// The column's first value for which `condition` holds, as text.
    std::optional<QString> firstValue(const StoredTable& table, const Column& column, const QString& condition)
    {
        const auto rows =
            m_connection.run(phrase("select {0}::varchar from ({1}) where {0} is not null and {2} limit 1",
                                    quotedName(column.name), selectFromStored(table), condition));
        return rows.empty() ? std::nullopt : rows[0][0];
    }

    QString commonType(const StoredTable& earlier, const Column& old, const StoredTable& rows, const Column& fresh)
    {
        // A column with nothing but NULL in it has its type by chance.
        if (old.type == fresh.type || !firstValue(rows, fresh, "true"))
            return old.type;
        if (!firstValue(earlier, old, "true"))
            return fresh.type;
        const QString difference = phrase("The column {} is {} in the layer {}, but {} in the new rows", old.name,
                                          old.type, m_output.layer, fresh.type);
        const auto wider = widerType(old.type, fresh.type);
        if (!wider)
            throw Failed(difference + ". Give it the layer's type, or replace the layer.");
        for (const auto& [table, column] : {std::pair(&earlier, old), std::pair(&rows, fresh)}) {
            if (column.type == *wider)
                continue;
            if (const auto value = firstValue(*table, column, changesAs(quotedName(column.name), column.type, *wider)))
                throw Failed(phrase("{}, and {} cannot hold {} exactly.", difference, *wider, *value));
        }
        return *wider;
    }

    Schema commonSchema(const StoredTable& earlier, const StoredTable& rows)
    {
        Schema schema;
        for (const Column& old : earlier.schema) {
            const Column* fresh = findColumn(rows.schema, old.name);
            if (!fresh) {
                throw Failed(phrase("The new rows lack the column {}, which the layer {} has. They have {}.", old.name,
                                    m_output.layer, listed(columnNames(rows.schema))));
            }
            schema.push_back({old.name, commonType(earlier, old, rows, *fresh)});
        }
        std::ranges::copy_if(rows.schema, std::back_inserter(schema),
                             [&](const Column& fresh) { return !findColumn(earlier.schema, fresh.name); });
        for (Column& column : schema) {
            if (combineOf(column) == Combine::Sum)
                column.type = typeForSums(column.type);
        }
        return schema;
    }

    StoredTable conformed(const StoredTable& table, const Schema& schema)
    {
        if (table.rows() == 0)
            return {.schema = schema};
        if (table.schema == schema)
            return table;
        const QString values = joined(schema, [&](const Column& column) {
            const Column* own = findColumn(table.schema, column.name);
            return phrase("{}::{} as {}", own ? quotedName(own->name) : "null", column.type, quotedName(column.name));
        });
        return store(phrase("select {} from ({})", values, selectFromStored(table)));
    }

    /// Takes out of `table` the files that have a row which agrees with one of `rows` in `columns`.
    StoredTable takeFilesMeeting(StoredTable& table, const StoredTable& rows, const QStringList& columns)
    {
        std::set<QString> paths;
        for (const TextRow& row : m_connection.run(
                 phrase("select distinct {} from ({}) old semi join ({}) new on {}", quotedName(sourceColumn),
                        selectFromStored(table, sourceColumn), selectFromStored(rows), agreeIn(columns))))
            paths.insert(*row[0]);
        StoredTable taken{.schema = table.schema};
        const auto meets = [&](const DataFile& file) { return paths.contains(file.path); };
        std::ranges::copy_if(table.files, std::back_inserter(taken.files), meets);
        std::erase_if(table.files, meets);
        if (taken.files.size() != paths.size())
            throw Failed(phrase("The files of the layer {} are not those on record.", m_output.layer));
        return taken;
    }

    StoredTable outsidePartitions(const StoredTable& table, const StoredTable& rows)
    {
        if (table.files.empty())
            return table;
        return store(phrase("select * exclude ({0}) from {1} old anti join ({2}) new on {3} order by {0}", placeColumn,
                            withPlaces(table), selectFromStored(rows), agreeIn(m_output.partition)));
    }

    void checkKeysAreUnique(const StoredTable& rows)
    {
        if (combinesEveryColumn(rows.schema))
            return;
        const QString shownKey = joined(
            m_output.key,
            [](const QString& name) {
                return phrase("{} || coalesce({}::varchar, 'NULL')", quotedText(name + " = "), quotedName(name));
            },
            " || ', ' || ");
        const auto repeated =
            m_connection.run(phrase("select {}, count(*) from ({}) group by {} having count(*) > 1 order by 1 limit 1",
                                    shownKey, selectFromStored(rows), joined(m_output.key, quotedName)));
        if (!repeated.empty()) {
            throw Failed(phrase("The key {} is in {} of the new rows for the layer {}. Give each key once, or name "
                                "every other column under combine.",
                                *repeated[0][0], *repeated[0][1], m_output.layer));
        }
    }

    /// The rows with one for each key.
    QString foldedByKey(const StoredTable& rows) const
    {
        if (!combinesEveryColumn(rows.schema))
            return withPlaces(rows);
        const QString values = joined(rows.schema, [&](const Column& column) {
            const QString name = quotedName(column.name);
            return isKey(column) ? name : phrase("{0}({1}) as {1}", word(*combineOf(column)), name);
        });
        return phrase("(select {0}, min({1}) as {1} from {2} group by {3})", values, placeColumn, withPlaces(rows),
                      joined(m_output.key, quotedName));
    }

    QString mergedValue(const Column& column) const
    {
        const QString name = quotedName(column.name);
        const auto combine = isKey(column) ? std::nullopt : combineOf(column);
        if (!combine)
            return phrase("if(new.{1} is null, old.{0}, new.{0})", name, placeColumn);
        if (combine == Combine::Sum)
            return phrase("coalesce(old.{0} + new.{0}, old.{0}, new.{0})", name);
        return phrase("{1}(old.{0}, new.{0})", name, combine == Combine::Min ? "least" : "greatest");
    }

    StoredTable merged(const StoredTable& touched, const StoredTable& rows)
    {
        if (rows.files.empty() || (touched.files.empty() && !combinesEveryColumn(rows.schema)))
            return rows;
        const QString values = joined(rows.schema, [&](const Column& column) {
            return phrase("{}::{} as {}", mergedValue(column), column.type, quotedName(column.name));
        });
        return store(phrase("select {0} from {1} old full join {2} new on {3} order by old.{4} nulls last, new.{4}",
                            values, withPlaces(touched), foldedByKey(rows), agreeIn(m_output.key), placeColumn));
    }

    DuckConnection& m_connection;
    const Output& m_output;
    const QString& m_folder;
};

} // namespace

StoredTable applyOutput(DuckConnection& connection, const std::optional<StoredTable>& current, const StoredTable& rows,
                        const Output& output, const QString& folder)
{
    return LayerUpdate(connection, output, folder).apply(current, rows);
}

} // namespace penstock
