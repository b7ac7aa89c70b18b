#pragma once

#include "engine/query/Duck.h"

namespace penstock {

/// A SELECT that gives the rows of users' files, matched by column name. The one way that such files are read.
/// It may put files that the SELECT needs in `scratchFolder`. Throws Invalid, with the file and line.
QString selectFromFiles(DuckConnection& connection, const QStringList& paths, const ReadSettings& settings,
                        const QString& scratchFolder);

/// Writes a query's rows to one file for people or other programs to read.
void writeQueryToFile(DuckConnection& connection, const QString& query, const QString& path, FileFormat format);

} // namespace penstock
