#pragma once

#include "models/Cell.h"

#include <QStyledItemDelegate>

namespace penstock {

/// Draws a model's `CellRole`, else its text, and shows tooltips as plain text.
class CellDelegate : public QStyledItemDelegate {
public:
    static constexpr int rowHeight = 30;

    using QStyledItemDelegate::QStyledItemDelegate;

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override;
    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override;
    bool helpEvent(QHelpEvent* event, QAbstractItemView* view, const QStyleOptionViewItem& option,
                   const QModelIndex& index) override;

    /// Where a click at `point` leads, in the cell that is drawn in `area`. Empty for nowhere.
    static QString linkAt(const QModelIndex& index, const QRect& area, const QPoint& point);
};

} // namespace penstock
