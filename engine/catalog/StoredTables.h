#pragma once

#include "engine/query/Duck.h"

namespace penstock {

/// Runs a query and keeps its rows, in their order and with every value exact, as new Parquet files in `folder`.
StoredTable storeRows(DuckConnection& connection, const QString& query, const Parameters& parameters,
                      const QString& folder);

/// As `storeRows`, into one file at `path`.
StoredTable writeParquet(DuckConnection& connection, const QString& query, const Parameters& parameters,
                         const QString& path);

/// A SELECT that gives the stored rows with the types they had. It needs no parameters, so it can be a view.
/// With `fileColumn`, a last column of that name has each row's file.
QString selectFromStored(const StoredTable& table, const QString& fileColumn = {});

/// Decodes every value of a stored file, and returns the number of rows. Throws QueryFailed if it is damaged.
qint64 decodeParquet(DuckConnection& connection, const QString& path);

/// A SELECT for a layer of any kind. Throws Failed if a linked file is no longer as the layer's version pinned it.
QString selectFromLayer(DuckConnection& connection, const Layer& layer, const QString& scratchFolder);

} // namespace penstock
