#pragma once

#include "engine/core/Job.h"
#include "models/Cell.h"
#include "models/Request.h"

#include <QAbstractTableModel>
#include <QCache>

namespace penstock {

/// A long list that the engine sorts and filters. These are called off the GUI thread.
struct RowSource {
    std::function<qint64(const Engine&)> count;
    std::function<std::vector<TableRow>(const Engine&, const Page&)> rows;
    /// Where the row with a key now is. Without this, a row is only looked for near its old place.
    std::function<std::optional<qint64>(const Engine&, const QString& key)> position;
};

/// A table of any length, of which only the pages that were looked at last are held. A row that is not held is blank
/// until its page arrives. Across a refresh, persistent indexes (the selection among them) follow their rows.
class PagedModel : public QAbstractTableModel {
    Q_OBJECT

public:
    static constexpr int pageSize = 100;
    static constexpr int maxPages = 20;

    PagedModel(Backend& backend, TableColumns columns, QObject* parent);

    /// Starts from the top. The old rows stay until the new ones arrive.
    void setSource(RowSource source);
    void refresh();

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

signals:
    void refreshed();

private:
    using Rows = std::vector<TableRow>;
    struct Update;

    const TableRow* heldRow(int row) const;
    std::map<int, QString> anchors() const;
    static Update read(const Engine& engine, const RowSource& source, const std::map<int, QString>& anchors);
    void apply(const Update& update);
    void moveAnchors(const Update& update);
    void hold(const Update& update);
    void fetchWantedPage();

    TableColumns m_columns;
    RowSource m_source;
    bool m_sourceIsNew = false;
    bool m_refreshAgain = false;
    int m_count = 0;
    QCache<int, Rows> m_pages{maxPages};
    /// The keys of the anchors as of the last refresh, since their pages may leave the cache.
    std::map<int, QString> m_anchorKeys;
    mutable QList<int> m_wantedPages; ///< The latest last.
    mutable QTimer m_fetchSoon;
    Request m_refresh;
    Request m_fetch;
};

} // namespace penstock
