#include "views/widgets/CellDelegate.h"

#include "views/theme/Theme.h"
#include "views/widgets/Basics.h"

#include <QHelpEvent>
#include <QPainter>
#include <QTableView>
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

} // namespace

void CellDelegate::paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const
{
    const Theme& theme = currentTheme();
    const TableCell cell = cellAt(index);
    const QRect whole = option.rect;
    QRect area = whole.adjusted(cellPadding, 0, -cellPadding, 0);
    painter->save();
    painter->setClipRect(whole);
    if (option.state & QStyle::State_Selected)
        painter->fillRect(whole, theme.selection);
    const auto* view = static_cast<const QAbstractItemView*>(option.widget);
    const bool hasFocus = view->hasFocus() && view->currentIndex().siblingAtColumn(index.column()) == index;
    if (hasFocus || qobject_cast<const QTableView*>(view))
        painter->fillRect(whole.adjusted(0, whole.height() - 1, 0, 0), hasFocus ? theme.info : theme.line);
    painter->setRenderHint(QPainter::Antialiasing);
    painter->setPen(Qt::NoPen);
    if (cell.state && cell.state->word == cell.text) {
        Badge::paint(*painter, area, *cell.state);
    } else if (cell.percent) {
        paintProgress(*painter, area, *cell.percent);
    } else if (!cell.bars.empty()) {
        paintMiniBars(*painter, area, cell.bars);
    } else {
        if (cell.state) {
            const int width = Badge::widthOf(*cell.state);
            Badge::paint(*painter, area.adjusted(area.width() - width, 0, 0, 0), *cell.state);
            area.adjust(0, 0, -width - cellPadding, 0);
        }
        QFont font = option.font;
        font.setBold(cell.strong);
        const QVariant side = index.model()->headerData(index.column(), Qt::Horizontal, Qt::TextAlignmentRole);
        painter->setFont(font);
        painter->setPen(theme.ink(cell.link.isEmpty() ? cell.tone : Tone::Info));
        painter->drawText(area, Qt::AlignVCenter | side.toInt(),
                          QFontMetrics(font).elidedText(oneLine(cell.text), Qt::ElideRight, area.width()));
    }
    painter->restore();
}

QSize CellDelegate::sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const
{
    return {option.fontMetrics.horizontalAdvance(oneLine(index.data().toString())) + 3 * cellPadding, rowHeight};
}

bool CellDelegate::helpEvent(QHelpEvent* event, QAbstractItemView* view, const QStyleOptionViewItem& option,
                             const QModelIndex& index)
{
    const TableCell cell = cellAt(index);
    QString text = cell.toolTip;
    if (const MiniBar* bar = barAt(cell, option.rect, event->pos()))
        text = bar->toolTip;
    else if (text.isEmpty() && sizeHint(option, index).width() > option.rect.width())
        text = cell.text;
    QToolTip::showText(event->globalPos(), plainToolTip(text), view);
    return true;
}

QString CellDelegate::linkAt(const QModelIndex& index, const QRect& area, const QPoint& point)
{
    const TableCell cell = cellAt(index);
    const MiniBar* bar = barAt(cell, area, point);
    return bar ? bar->link : cell.link;
}

} // namespace penstock
