#include "views/widgets/Table.h"

#include "views/theme/Theme.h"
#include "views/widgets/Basics.h"

#include <QHeaderView>
#include <QKeyEvent>
#include <QPainter>
#include <QScrollBar>

namespace penstock {

void holdScrollPosition(QAbstractItemView* view)
{
    const auto top = std::make_shared<QPersistentModelIndex>();
    const auto note = [=] { *top = view->verticalScrollBar()->value() > 0 ? view->indexAt({1, 1}) : QModelIndex(); };
    const auto restore = [=] {
        if (const QModelIndex wanted = *top; wanted.isValid()) {
            const int sideways = view->horizontalScrollBar()->value();
            view->doItemsLayout();
            view->scrollTo(wanted, QAbstractItemView::PositionAtTop);
            view->horizontalScrollBar()->setValue(sideways);
        }
        note();
    };
    QObject::connect(view->verticalScrollBar(), &QScrollBar::valueChanged, view, note);
    QObject::connect(view->model(), &QAbstractItemModel::rowsInserted, view, restore);
    QObject::connect(view->model(), &QAbstractItemModel::rowsRemoved, view, restore);
    QObject::connect(view->model(), &QAbstractItemModel::rowsMoved, view, restore);
    QObject::connect(view->model(), &QAbstractItemModel::layoutChanged, view, restore);
    QObject::connect(view->model(), &QAbstractItemModel::modelReset, view, &QAbstractItemView::scrollToTop);
}

Table::Table(const QString& objectName, const QString& accessibleName, QAbstractItemModel* model,
             const std::vector<int>& widths)
{
    named(this, objectName, accessibleName);
    setModel(model);
    setItemDelegate(new CellDelegate(this));
    holdScrollPosition(this);
    setShowGrid(false);
    setSelectionBehavior(SelectRows);
    setSelectionMode(SingleSelection);
    setEditTriggers(NoEditTriggers);
    setTabKeyNavigation(false);
    setVerticalScrollMode(ScrollPerItem);
    setHorizontalScrollMode(ScrollPerPixel);
    verticalHeader()->hide();
    verticalHeader()->setSectionResizeMode(QHeaderView::Fixed);
    verticalHeader()->setDefaultSectionSize(rowHeight);

    QHeaderView* header = horizontalHeader();
    header->setDefaultAlignment(Qt::AlignLeft | Qt::AlignVCenter);
    header->setHighlightSections(false);
    header->setSectionsClickable(false);
    header->setStretchLastSection(std::ranges::count(widths, stretch) == 0);
    for (int section = 0; section < std::ssize(widths); ++section) {
        if (widths[section] == stretch)
            header->setSectionResizeMode(section, QHeaderView::Stretch);
        else
            header->resizeSection(section, widths[section]);
    }
}

void Table::setEmptyText(const QString& text)
{
    m_emptyText = text;
    viewport()->update();
}

void Table::onOpen(std::function<void(const QString&)> open)
{
    m_open = std::move(open);
    viewport()->setCursor(Qt::PointingHandCursor);
}

QString Table::selectedKey() const
{
    return selectionModel()->selectedIndexes().value(0).data(KeyRole).toString();
}

bool Table::selectKey(const QString& key)
{
    const QModelIndexList found = model()->match(model()->index(0, 0), KeyRole, key, 1, Qt::MatchExactly);
    if (!found.isEmpty())
        setCurrentIndex(found.first());
    return !found.isEmpty();
}

QSize Table::sizeHint() const
{
    return {320, 5 * rowHeight};
}

QSize Table::minimumSizeHint() const
{
    return {120, 2 * rowHeight};
}

void Table::rowsAboutToBeRemoved(const QModelIndex& parent, int first, int last)
{
    // Qt would select a neighbour, and scroll to it.
    if (const int current = currentIndex().row(); current >= first && current <= last)
        selectionModel()->clear();
    QTableView::rowsAboutToBeRemoved(parent, first, last);
}

void Table::selectionChanged(const QItemSelection& selected, const QItemSelection& deselected)
{
    QTableView::selectionChanged(selected, deselected);
    if (!selected.isEmpty() || !deselected.isEmpty())
        emit selectedKeyChanged();
}

void Table::keyPressEvent(QKeyEvent* event)
{
    if (event->key() != Qt::Key_Return && event->key() != Qt::Key_Enter)
        return QTableView::keyPressEvent(event);
    QString link;
    for (int section = 0; section < model()->columnCount() && link.isEmpty() && !m_open; ++section)
        link = currentIndex().siblingAtColumn(section).data(CellRole).value<TableCell>().link;
    follow(link);
}

void Table::mouseReleaseEvent(QMouseEvent* event)
{
    QTableView::mouseReleaseEvent(event);
    const QModelIndex index = indexAt(event->pos());
    if (event->button() == Qt::LeftButton && index.isValid() && index.row() == currentIndex().row())
        follow(CellDelegate::linkAt(index, visualRect(index), event->pos()));
}

void Table::follow(const QString& link)
{
    const QString key = currentIndex().data(KeyRole).toString();
    if (!link.isEmpty())
        emit linkClicked(link);
    else if (m_open && !key.isEmpty())
        m_open(key);
}

void Table::paintEvent(QPaintEvent* event)
{
    if (model()->rowCount() > 0)
        return QTableView::paintEvent(event);
    QPainter painter(viewport());
    painter.setPen(currentTheme().muted);
    painter.drawText(viewport()->rect(), Qt::AlignCenter | Qt::TextWordWrap, m_emptyText);
}

} // namespace penstock
