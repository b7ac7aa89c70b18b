#pragma once

#include "engine/control/Context.h"
#include "engine/core/Catalog.h"

#include <functional>
#include <stop_token>

namespace penstock {

struct CatalogQuery {
    Hrn catalog;
    QString sql; ///< One SELECT, in which each layer is a table.
    std::optional<qint64> version; ///< The newest by default.
};

/// Takes a result as it comes, so that its size does not matter.
struct RowSink {
    std::function<void(const Schema&)> onColumns;
    std::function<void(const std::vector<std::optional<QString>>&)> onRow; ///< As text; nothing stands for NULL.
};

/// Users' SQL on a catalog. It can read that catalog's layers, and nothing else, and can change nothing.
class CatalogQueries {
public:
    explicit CatalogQueries(Context context)
        : m_context(context)
    {
    }

    void rows(const CatalogQuery& query, const RowSink& sink, std::stop_token stop = {});
    /// Each row as the text of a JSON object, with numbers exact and times in ISO 8601 UTC.
    void jsonRows(const CatalogQuery& query, const std::function<void(const QString&)>& onRow,
                  std::stop_token stop = {});
    /// Writes CSV, JSON Lines or Parquet, by the ending of `path`. The file appears whole or not at all.
    /// Returns the number of rows.
    qint64 save(const CatalogQuery& query, const QString& path, std::stop_token stop = {});

private:
    Context m_context;
};

} // namespace penstock
