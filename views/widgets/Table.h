#pragma once

#include "views/widgets/CellDelegate.h"

#include <QTableView>

namespace penstock {

/// Keeps the rows in view where they are when others come, go or move. At the very top, new rows are let in.
void holdScrollPosition(QAbstractItemView* view);

/// Rows of one height, selected whole, at any count. It draws a model's `CellRole`, else its text, and shows tooltips
/// as plain text.
class Table : public QTableView {
    Q_OBJECT

public:
    static constexpr int rowHeight = CellDelegate::rowHeight;
    /// Among `widths`: a share of what the fixed columns leave.
    static constexpr int stretch = 0;

    Table(const QString& objectName, const QString& accessibleName, QAbstractItemModel* model,
          const std::vector<int>& widths = {});

    /// Shown while there are no rows.
    void setEmptyText(const QString& text);
    /// Makes rows open, on a click or Enter.
    void onOpen(std::function<void(const QString& key)> open);

    /// Empty while nothing is selected.
    QString selectedKey() const;
    /// Looks at each row, so it is for short tables. Returns whether the row is there.
    bool selectKey(const QString& key);

    QSize sizeHint() const override;
    QSize minimumSizeHint() const override;

signals:
    void selectedKeyChanged();
    void linkClicked(const QString& link);

protected:
    void rowsAboutToBeRemoved(const QModelIndex& parent, int first, int last) override;
    void selectionChanged(const QItemSelection& selected, const QItemSelection& deselected) override;
    void keyPressEvent(QKeyEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    /// Follows the link, or with none opens the current row.
    void follow(const QString& link);

    QString m_emptyText;
    std::function<void(const QString&)> m_open;
};

} // namespace penstock
