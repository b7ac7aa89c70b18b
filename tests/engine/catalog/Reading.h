#pragma once

#include "engine/catalog/FileReader.h"
#include "engine/catalog/SqlParts.h"
#include "tests/support/Test.h"

namespace penstock::test {

/// Writes files and reads them back as text that is easy to compare.
class Reading {
public:
    /// Writes the files as `1.ENDING`, `2.ENDING` and so on, and makes the view `t` of them.
    Reading& of(const QString& ending, const QByteArrayList& contents, const ReadSettings& settings = {})
    {
        QStringList paths;
        for (const QByteArray& content : contents)
            paths << folder.write(phrase("{}.{}", paths.size() + 1, ending), content);
        return ofPaths(paths, settings);
    }

    Reading& ofPaths(const QStringList& paths, const ReadSettings& settings = {})
    {
        connection.run("create or replace view t as "
                       + selectFromFiles(connection, paths, settings, folder.filePath("scratch")));
        return *this;
    }

    /// With `|` between values and `; ` between rows.
    QString rows(const QString& query = "from t")
    {
        const auto rowText = [](const TextRow& row) {
            return joined(
                row, [](const auto& value) { return value.value_or("NULL"); }, "|");
        };
        return joined(connection.run(phrase("select columns(*)::varchar from ({})", query)), rowText, "; ")
            .remove(folder.path() + '/');
    }

    /// Like "id BIGINT, name VARCHAR".
    QString columns()
    {
        return joined(connection.describe("from t"),
                      [](const Column& column) { return column.name + ' ' + column.type; });
    }

    Folder folder;
    DuckDatabase database{{.threads = 3}};
    DuckConnection connection{database};
};

} // namespace penstock::test
