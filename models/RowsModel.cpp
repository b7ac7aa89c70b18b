#include "models/RowsModel.h"

#include <QSet>

namespace penstock {

struct RowsModel::Branch {
    Branch(const TableRow& source, Branch* owner)
        : row{source.key, source.cells}
        , parent(owner)
    {
        for (const TableRow& child : source.children)
            children.push_back(std::make_unique<Branch>(child, this));
    }

    int placeOf(const QString& key, int from = 0) const
    {
        const auto found = std::find_if(children.begin() + from, children.end(),
                                        [&](const auto& child) { return child->row.key == key; });
        return static_cast<int>(found - children.begin());
    }

    TableRow row;
    Branch* parent;
    std::vector<std::unique_ptr<Branch>> children;
};

RowsModel::RowsModel(TableColumns columns, QObject* parent)
    : QAbstractItemModel(parent)
    , m_columns(std::move(columns))
    , m_root(std::make_unique<Branch>(TableRow{}, nullptr))
{
}

RowsModel::~RowsModel() = default;

void RowsModel::setRows(const std::vector<TableRow>& rows)
{
    reconcile({}, rows);
}

void RowsModel::replace(TableColumns columns, const std::vector<TableRow>& rows)
{
    beginResetModel();
    m_columns = std::move(columns);
    m_root = std::make_unique<Branch>(TableRow{.children = rows}, nullptr);
    endResetModel();
}

void RowsModel::removeMissing(const QModelIndex& parent, const std::vector<TableRow>& wanted)
{
    QSet<QString> keys;
    for (const TableRow& row : wanted)
        keys.insert(row.key);
    auto& children = branchAt(parent).children;
    for (int end = rowCount(parent); end > 0;) {
        int first = end;
        while (first > 0 && !keys.contains(children[first - 1]->row.key))
            --first;
        if (first < end) {
            beginRemoveRows(parent, first, end - 1);
            children.erase(children.begin() + first, children.begin() + end);
            endRemoveRows();
        }
        end = first - 1;
    }
}

void RowsModel::reconcile(const QModelIndex& parent, const std::vector<TableRow>& wanted)
{
    removeMissing(parent, wanted);
    Branch& branch = branchAt(parent);
    auto& children = branch.children;
    for (int place = 0; place < std::ssize(wanted);) {
        int end = place;
        while (end < std::ssize(wanted) && branch.placeOf(wanted[end].key, place) == std::ssize(children))
            ++end;
        if (end > place) {
            beginInsertRows(parent, place, end - 1);
            for (; place < end; ++place)
                children.insert(children.begin() + place, std::make_unique<Branch>(wanted[place], &branch));
            endInsertRows();
            continue;
        }
        const TableRow& row = wanted[place];
        if (const int from = branch.placeOf(row.key, place); from != place) {
            beginMoveRows(parent, from, from, parent, place);
            std::rotate(children.begin() + place, children.begin() + from, children.begin() + from + 1);
            endMoveRows();
        }
        if (children[place]->row.cells != row.cells) {
            children[place]->row.cells = row.cells;
            emit dataChanged(index(place, 0, parent), index(place, columnCount() - 1, parent));
        }
        reconcile(index(place++, 0, parent), row.children);
    }
}

RowsModel::Branch& RowsModel::branchAt(const QModelIndex& index) const
{
    return index.isValid() ? *static_cast<Branch*>(index.internalPointer()) : *m_root;
}

QModelIndex RowsModel::index(int row, int column, const QModelIndex& parent) const
{
    return hasIndex(row, column, parent) ? createIndex(row, column, branchAt(parent).children[row].get())
                                         : QModelIndex();
}

QModelIndex RowsModel::parent(const QModelIndex& child) const
{
    const Branch* owner = branchAt(child).parent;
    return owner && owner->parent ? createIndex(owner->parent->placeOf(owner->row.key), 0, owner) : QModelIndex();
}

int RowsModel::rowCount(const QModelIndex& parent) const
{
    return parent.column() > 0 ? 0 : static_cast<int>(branchAt(parent).children.size());
}

int RowsModel::columnCount(const QModelIndex&) const
{
    return static_cast<int>(m_columns.size());
}

QVariant RowsModel::data(const QModelIndex& index, int role) const
{
    return index.isValid() ? rowData(branchAt(index).row, index.column(), role) : QVariant();
}

QVariant RowsModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    return columnData(m_columns, section, orientation, role);
}

} // namespace penstock
