#pragma once

#include "engine/control/CatalogQueries.h"
#include "models/Cell.h"

namespace penstock {

TableColumns layerColumns();
std::vector<TableRow> layerRows(const CatalogSnapshot& catalog);

TableColumns catalogVersionColumns();
std::vector<TableRow> catalogVersionRows(const std::vector<CatalogVersion>& versions, Time now);

/// The start of a query's result.
struct QueryPreview {
    static constexpr int maxRows = 1000;

    Schema schema;
    std::vector<TableRow> rows;
    bool hasMore = false;

    TableColumns columns() const;
};

/// Stops the query once it has given more rows than a preview holds.
QueryPreview previewQuery(Context context, const CatalogQuery& query, const std::stop_token& stop);

} // namespace penstock
