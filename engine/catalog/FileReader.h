#pragma once

#include "engine/query/Duck.h"

namespace penstock {

/// A SELECT that gives the rows of users' files, matched by column name. The one way that such files are read.
/// It may put files that the SELECT needs in `scratchFolder`. Throws Invalid, with the file and line.
QString selectFromFiles(DuckConnection& connection, const QStringList& paths, const ReadSettings& settings,
                        const QString& scratchFolder);

/// The format that a file's ending stands for, if any.
std::optional<FileFormat> formatByEnding(const QString& path);

/// The format that the endings of all these files stand for. Throws Invalid if there is none.
FileFormat commonFormat(const QStringList& paths);

/// Writes a query's rows to one file for people or other programs to read, and returns how many there were.
qint64 writeQueryToFile(DuckConnection& connection, const QString& query, const QString& path, FileFormat format);

/// A SELECT that gives each of a query's rows as the text of a JSON object, with numbers exact and times in ISO 8601.
QString selectAsJson(DuckConnection& connection, const QString& query);

} // namespace penstock
