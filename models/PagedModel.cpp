#include "models/PagedModel.h"

#include <set>

namespace penstock {

struct PagedModel::Update {
    int count = 0;
    std::map<int, Rows> pages;
    std::map<QString, std::optional<qint64>> positions; ///< By key; nothing for a row that has gone.
};

PagedModel::PagedModel(Backend& backend, TableColumns columns, QObject* parent)
    : QAbstractTableModel(parent)
    , m_columns(std::move(columns))
    , m_refresh(backend)
    , m_fetch(backend)
{
    m_fetchSoon.setSingleShot(true);
    connect(&m_fetchSoon, &QTimer::timeout, this, &PagedModel::fetchWantedPage);
}

void PagedModel::setSource(RowSource source)
{
    m_source = std::move(source);
    m_sourceIsNew = true;
    m_refresh.cancel();
    m_fetch.cancel();
    refresh();
}

void PagedModel::refresh()
{
    m_refreshAgain = m_refresh.isBusy();
    if (m_refreshAgain || !m_source.count)
        return;
    m_anchorKeys = m_sourceIsNew ? std::map<int, QString>() : anchors();
    m_refresh.run([source = m_source, keys = m_anchorKeys](const Engine& engine) { return read(engine, source, keys); },
                  [this](const Update& update) { apply(update); });
}

const TableRow* PagedModel::heldRow(int row) const
{
    const Rows* page = m_pages.object(row / pageSize);
    return page && row % pageSize < std::ssize(*page) ? &(*page)[row % pageSize] : nullptr;
}

/// The keys of the rows that have a persistent index. One that was never fetched has an empty key.
std::map<int, QString> PagedModel::anchors() const
{
    std::map<int, QString> keys;
    for (const QModelIndex& index : persistentIndexList()) {
        const auto known = m_anchorKeys.find(index.row());
        if (known != m_anchorKeys.end() && !known->second.isEmpty())
            keys.insert(*known);
        else if (index.isValid())
            keys[index.row()] = heldRow(index.row()) ? heldRow(index.row())->key : QString();
    }
    return keys;
}

PagedModel::Update PagedModel::read(const Engine& engine, const RowSource& source,
                                    const std::map<int, QString>& anchors)
{
    constexpr int screenful = 60;
    Update update{.count = static_cast<int>(source.count(engine))};
    std::set<qint64> pages{0};
    for (const auto& [row, key] : anchors) {
        qint64 place = row;
        if (source.position && !key.isEmpty())
            place = (update.positions[key] = source.position(engine, key)).value_or(row);
        pages.insert({place / pageSize, (place + screenful) / pageSize});
    }
    for (const qint64 page : pages) {
        if (page * pageSize >= update.count)
            break;
        const Rows& rows = update.pages[static_cast<int>(page)] = source.rows(engine, {page * pageSize, pageSize});
        // Rows may have come since the positions were read, and the pages are what will be shown.
        for (qint64 row = 0; row < std::ssize(rows); ++row)
            update.positions[rows[row].key] = page * pageSize + row;
    }
    return update;
}

void PagedModel::apply(const Update& update)
{
    m_fetch.cancel();
    if (std::exchange(m_sourceIsNew, false)) {
        beginResetModel();
        m_count = update.count;
        hold(update);
        endResetModel();
    } else {
        // The table grows and shrinks at its end, and a change of layout then puts each row in its place.
        if (update.count > m_count) {
            beginInsertRows({}, m_count, update.count - 1);
            m_count = update.count;
            endInsertRows();
        }
        moveAnchors(update);
        if (update.count < m_count) {
            beginRemoveRows({}, update.count, m_count - 1);
            m_count = update.count;
            endRemoveRows();
        }
    }
    emit refreshed();
    if (m_refreshAgain)
        refresh();
}

void PagedModel::moveAnchors(const Update& update)
{
    emit layoutAboutToBeChanged();
    const std::map<int, QString> keys = anchors();
    m_anchorKeys.clear();
    std::map<int, int> moves;
    for (const auto& [row, key] : keys) {
        if (const auto found = update.positions.find(key); found != update.positions.end()) {
            moves[row] = static_cast<int>(found->second.value_or(-1));
            m_anchorKeys[moves[row]] = key;
        }
    }
    const QModelIndexList before = persistentIndexList();
    QModelIndexList after;
    for (const QModelIndex& old : before) {
        // An index whose row was not looked for stays, unless another comes there: Qt would lose track of both.
        const int unmoved = m_anchorKeys.contains(old.row()) ? -1 : old.row();
        after << index(moves.contains(old.row()) ? moves.at(old.row()) : unmoved, old.column());
    }
    hold(update);
    changePersistentIndexList(before, after);
    emit layoutChanged();
}

void PagedModel::hold(const Update& update)
{
    m_pages.clear();
    m_wantedPages.clear();
    for (const auto& [page, rows] : update.pages)
        m_pages.insert(page, new Rows(rows));
}

void PagedModel::fetchWantedPage()
{
    m_wantedPages.removeIf([this](int page) { return m_pages.contains(page); });
    if (m_wantedPages.isEmpty() || m_fetch.isBusy() || m_sourceIsNew)
        return;
    const int page = m_wantedPages.takeLast();
    const int first = page * pageSize;
    m_fetch.run(
        [rows = m_source.rows, first](const Engine& engine) {
            return rows(engine, {first, pageSize});
        },
        [this, page, first](const Rows& rows) {
            m_anchorKeys = anchors();
            m_pages.insert(page, new Rows(rows));
            if (first < m_count)
                emit dataChanged(index(first, 0), index(std::min(first + pageSize, m_count) - 1, columnCount() - 1));
            fetchWantedPage();
        });
}

int PagedModel::rowCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : m_count;
}

int PagedModel::columnCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(m_columns.size());
}

QVariant PagedModel::data(const QModelIndex& index, int role) const
{
    if (!index.isValid())
        return {};
    if (const TableRow* row = heldRow(index.row()))
        return rowData(*row, index.column(), role);
    // Pages that a drag of the scroll bar has long passed are not worth fetching.
    constexpr int mostWanted = 3;
    const int page = index.row() / pageSize;
    m_wantedPages.removeOne(page);
    m_wantedPages.append(page);
    if (m_wantedPages.size() > mostWanted)
        m_wantedPages.removeFirst();
    if (!m_fetchSoon.isActive())
        m_fetchSoon.start();
    return {};
}

QVariant PagedModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    return columnData(m_columns, section, orientation, role);
}

} // namespace penstock
