#include "views/widgets/Table.h"

#include "views/theme/Theme.h"
#include "views/widgets/Basics.h"

#include <QHeaderView>
#include <QKeyEvent>
#include <QPainter>
#include <QScrollBar>
#include <QStyledItemDelegate>
#include <QToolTip>

namespace penstock {
namespace {

constexpr int cellPadding = 6;
constexpr int barPitch = 7;

TableCell cellAt(const QModelIndex& index)
{
    const QVariant cell = index.data(CellRole);
    if (cell.isValid())
        return cell.value<TableCell>();
    return {.text = index.data().toString(), .toolTip = index.data(Qt::ToolTipRole).toString()};
}

const MiniBar* barAt(const TableCell& cell, const QRect& area, const QPoint& point)
{
    const int offset = point.x() - area.left() - cellPadding;
    return offset >= 0 && offset / barPitch < std::ssize(cell.bars) ? &cell.bars[offset / barPitch] : nullptr;
}

void paintMiniBars(QPainter& painter, const QRect& area, const std::vector<MiniBar>& bars)
{
    constexpr double lowest = 4;
    constexpr double tallest = 18;
    double left = area.left();
    for (const MiniBar& bar : bars) {
        const double height = std::round(std::lerp(lowest, tallest, bar.height));
        painter.setBrush(currentTheme().ink(bar.tone));
        painter.drawRoundedRect(QRectF(left, area.bottom() - 5 - height, barPitch - 2, height), 1, 1);
        left += barPitch;
    }
}

void paintProgress(QPainter& painter, const QRect& area, int percent)
{
    const Theme& theme = currentTheme();
    QRectF track(area.left(), area.center().y() - 2, area.width() - 44, 6);
    painter.setBrush(theme.line);
    painter.drawRoundedRect(track, 3, 3);
    track.setWidth(track.width() * percent / 100);
    painter.setBrush(theme.info);
    painter.drawRoundedRect(track, 3, 3);
    painter.setPen(theme.text);
    painter.drawText(area, Qt::AlignVCenter | Qt::AlignRight, phrase("{} %", percent));
}

/// As much of a text as one line of a cell could show.
QString oneLine(const QString& text)
{
    return text.left(500).replace('\n', ' ');
}

class CellDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override
    {
        const Theme& theme = currentTheme();
        const TableCell cell = cellAt(index);
        const QRect whole = option.rect;
        const QRect area = whole.adjusted(cellPadding, 0, -cellPadding, 0);
        painter->save();
        painter->setClipRect(whole);
        if (option.state & QStyle::State_Selected)
            painter->fillRect(whole, theme.selection);
        const auto* view = static_cast<const QAbstractItemView*>(option.widget);
        const bool hasFocus = view->hasFocus() && view->currentIndex().row() == index.row();
        painter->fillRect(whole.adjusted(0, whole.height() - 1, 0, 0), hasFocus ? theme.info : theme.line);
        painter->setRenderHint(QPainter::Antialiasing);
        painter->setPen(Qt::NoPen);
        QFont font = option.font;
        font.setBold(cell.strong);
        painter->setFont(font);
        if (cell.state) {
            Badge::paint(*painter, area, *cell.state);
        } else if (cell.percent) {
            paintProgress(*painter, area, *cell.percent);
        } else if (!cell.bars.empty()) {
            paintMiniBars(*painter, area, cell.bars);
        } else {
            const auto side = index.model()->headerData(index.column(), Qt::Horizontal, Qt::TextAlignmentRole);
            painter->setPen(theme.ink(cell.tone));
            painter->drawText(area, Qt::AlignVCenter | side.toInt(),
                              QFontMetrics(font).elidedText(oneLine(cell.text), Qt::ElideRight, area.width()));
        }
        painter->restore();
    }

    bool helpEvent(QHelpEvent* event, QAbstractItemView* view, const QStyleOptionViewItem& option,
                   const QModelIndex& index) override
    {
        const TableCell cell = cellAt(index);
        QString text = cell.toolTip;
        const int room = option.rect.width() - 2 * cellPadding;
        if (const MiniBar* bar = barAt(cell, option.rect, event->pos()))
            text = bar->toolTip;
        else if (text.isEmpty() && option.fontMetrics.horizontalAdvance(oneLine(cell.text)) * 1.1 > room)
            text = cell.text;
        QToolTip::showText(event->globalPos(), plainToolTip(text), view);
        return true;
    }
};

} // namespace

Table::Table(const QString& objectName, const QString& accessibleName, QAbstractItemModel* model,
             const std::vector<int>& widths)
{
    named(this, objectName, accessibleName);
    setModel(model);
    setItemDelegate(new CellDelegate(this));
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

// The rows in view stay in view when others come or go above them. At the very top, new rows are let in.
void Table::rowsInserted(const QModelIndex& parent, int first, int last)
{
    const int top = verticalScrollBar()->value();
    QTableView::rowsInserted(parent, first, last);
    if (top > 0 && first <= top) {
        updateGeometries();
        verticalScrollBar()->setValue(top + last - first + 1);
    }
}

void Table::rowsAboutToBeRemoved(const QModelIndex& parent, int first, int last)
{
    const int top = verticalScrollBar()->value();
    // Qt would select a neighbour, and scroll to it.
    if (const int current = currentIndex().row(); current >= first && current <= last)
        selectionModel()->clear();
    QTableView::rowsAboutToBeRemoved(parent, first, last);
    if (first < top)
        verticalScrollBar()->setValue(std::max(first, top - (last - first + 1)));
}

void Table::selectionChanged(const QItemSelection& selected, const QItemSelection& deselected)
{
    QTableView::selectionChanged(selected, deselected);
    if (!selected.isEmpty() || !deselected.isEmpty())
        emit selectedKeyChanged();
}

void Table::keyPressEvent(QKeyEvent* event)
{
    const QString key = currentIndex().data(KeyRole).toString();
    if (m_open && !key.isEmpty() && (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter))
        m_open(key);
    else
        QTableView::keyPressEvent(event);
}

void Table::mouseReleaseEvent(QMouseEvent* event)
{
    QTableView::mouseReleaseEvent(event);
    const QModelIndex index = indexAt(event->pos());
    const QString key = index.data(KeyRole).toString();
    if (event->button() != Qt::LeftButton || key.isEmpty() || index.row() != currentIndex().row())
        return;
    const TableCell cell = cellAt(index);
    if (const MiniBar* bar = barAt(cell, visualRect(index), event->pos()))
        emit barClicked(bar->key);
    else if (m_open)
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
