#pragma once

#include "engine/core/Layer.h"

namespace penstock {

/// The patterns as absolute ones, where relative ones start from `folder`. Throws Invalid for an empty one.
QStringList patternsFrom(const QString& folder, const QStringList& patterns);

/// The files that absolute patterns match, sorted by path. A pattern may hold `*`, `?`, `[a-z]` and, for any depth of
/// folders, `**`; a folder stands for the files directly in it. Wildcards pass over hidden names and `skippedFolder`.
QStringList matchingFiles(const QStringList& patterns, const QString& skippedFolder);

/// Each pattern's files in turn, and each file once. Throws Invalid for a pattern that matches none.
QStringList filesOfEach(const QStringList& patterns, const QString& skippedFolder);

/// The file's length and identity, if it is there.
std::optional<DataFile> statusOf(const QString& path);

/// The files as they are now. Those among `known`, which is sorted by path, are read again only if touched.
std::vector<DataFile> pinFiles(const QStringList& paths, const std::vector<DataFile>& known);

/// Whether two pins are certain to be of the same content at the same path.
bool isSameFile(const DataFile& first, const DataFile& second);

} // namespace penstock
