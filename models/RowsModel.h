#pragma once

#include "models/Cell.h"

#include <QAbstractItemModel>

#include <memory>

namespace penstock {

/// A table or tree that is short enough to hold whole. New rows are matched to the old by key, so that a refresh
/// leaves the selection and what is expanded alone.
class RowsModel : public QAbstractItemModel {
public:
    RowsModel(TableColumns columns, QObject* parent);
    ~RowsModel() override;

    /// Keys must differ among siblings.
    void setRows(const std::vector<TableRow>& rows);
    /// Starts afresh with other columns.
    void replace(TableColumns columns, const std::vector<TableRow>& rows);

    QModelIndex index(int row, int column, const QModelIndex& parent = {}) const override;
    QModelIndex parent(const QModelIndex& child) const override;
    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    struct Branch;

    Branch& branchAt(const QModelIndex& index) const;
    void removeMissing(const QModelIndex& parent, const std::vector<TableRow>& wanted);
    void reconcile(const QModelIndex& parent, const std::vector<TableRow>& wanted);

    TableColumns m_columns;
    std::unique_ptr<Branch> m_root;
};

} // namespace penstock
