#include "views/logs/LogView.h"

#include "models/Wording.h"
#include "views/theme/Theme.h"
#include "views/widgets/Basics.h"

#include <QApplication>
#include <QClipboard>
#include <QKeyEvent>
#include <QMenu>
#include <QPainter>
#include <QScopedValueRollback>
#include <QScrollBar>
#include <QToolTip>

namespace penstock {
namespace {

constexpr int logRowHeight = 21;

void putOnClipboard(const QString& text)
{
    QApplication::clipboard()->setText(text);
}

} // namespace

LogView::LogView(LogModel& model)
    : m_model(model)
{
    named(this, "logLines", "Log");
    setFrameShape(NoFrame);
    setFocusPolicy(Qt::StrongFocus);
    horizontalScrollBar()->setSingleStep(4);
    addCommands();

    connect(&model, &LogModel::dataChanged, viewport(), qOverload<>(&QWidget::update));
    connect(&model, &LogModel::rowsInserted, this,
            [this](const QModelIndex&, int first, int last) { noteInserted(first, last - first + 1); });
    connect(&model, &LogModel::modelReset, this, [this] {
        m_anchor = m_current = -1;
        m_columns = {};
        scrollTo(0);
        emit currentChanged();
    });
    connect(&model, &LogModel::located, this, [this](int row) {
        select(row, false);
        scrollTo(row - rowsInView() / 2);
    });
    connect(verticalScrollBar(), &QScrollBar::valueChanged, this, [this](int top) {
        if (!m_isScrollingItself)
            setFollowing(top == verticalScrollBar()->maximum());
    });
}

void LogView::addCommands()
{
    const auto add = [this](const QString& text, const QKeySequence& keys, const std::function<void()>& perform) {
        addAction(text, keys, this, perform)->setShortcutContext(Qt::WidgetShortcut);
    };
    add("Copy lines", QKeySequence::Copy, [this] {
        if (m_current >= 0)
            m_model.text(std::min(m_anchor, m_current), std::max(m_anchor, m_current), putOnClipboard);
    });
    add("Copy message", Qt::CTRL | Qt::SHIFT | Qt::Key_C, [this] {
        if (m_current >= 0) {
            m_model.text(m_current, m_current, [](const QString& line) {
                putOnClipboard(logformat::parse(line.left(line.size() - 1).toStdString()).message);
            });
        }
    });
    add("Select all", QKeySequence::SelectAll, [this] {
        m_current = m_model.rowCount() - 1;
        m_anchor = std::min(0, m_current);
        viewport()->update();
    });
}

void LogView::setFollowing(bool following)
{
    if (std::exchange(m_following, following) == following)
        return;
    scrollTo(topRow());
    emit followingChanged(following);
}

void LogView::setEmptyText(const QString& text)
{
    if (std::exchange(m_emptyText, text) != text)
        viewport()->update();
}

QRect LogView::rowRect(int row) const
{
    return {0, (row - topRow()) * logRowHeight, viewport()->width(), logRowHeight};
}

QSize LogView::sizeHint() const
{
    return {400, 8 * logRowHeight};
}

int LogView::rowAt(int y) const
{
    return topRow() + qFloor(double(y) / logRowHeight);
}

int LogView::rowsInView() const
{
    return std::max(1, viewport()->height() / logRowHeight);
}

int LogView::topRow() const
{
    return verticalScrollBar()->value();
}

void LogView::noteInserted(int first, int count)
{
    for (int* row : {&m_anchor, &m_current}) {
        if (*row >= first)
            *row += count;
    }
    const bool isAbove = first == 0 && count < m_model.rowCount();
    scrollTo(topRow() + (isAbove ? count : 0));
}

void LogView::scrollTo(int top)
{
    const QScopedValueRollback scrolling(m_isScrollingItself, true);
    QScrollBar* bar = verticalScrollBar();
    bar->setRange(0, std::max(0, m_model.rowCount() - rowsInView()));
    bar->setPageStep(rowsInView());
    bar->setValue(m_following ? bar->maximum() : top);
    viewport()->update();
}

void LogView::select(int row, bool extend)
{
    if (m_model.rowCount() == 0)
        return;
    m_current = std::clamp(row, 0, m_model.rowCount() - 1);
    if (!extend || m_anchor < 0)
        m_anchor = m_current;
    setFollowing(false);
    scrollTo(std::clamp(topRow(), m_current - rowsInView() + 1, m_current));
    setAccessibleDescription(m_model.index(m_current).data().toString());
    emit currentChanged();
}

std::optional<QString> LogView::messageThatIsCut() const
{
    const auto line = m_following ? std::nullopt : m_model.line(m_current);
    if (!line)
        return std::nullopt;
    const LogEntry entry = logformat::parse(line->text);
    LogColumns columns = m_columns;
    columns.makeRoomFor(entry);
    return columns.showsWhole(entry.message, viewport()->width()) ? std::nullopt : std::optional(entry.message);
}

bool LogView::viewportEvent(QEvent* event)
{
    if (event->type() != QEvent::ToolTip)
        return QAbstractScrollArea::viewportEvent(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    QString text;
    if (const auto line = m_model.line(rowAt(help->y()))) {
        const LogEntry entry = logformat::parse(line->text);
        text = entry.time ? exactTimeText(*entry.time) : QString();
    }
    QToolTip::showText(help->globalPos(), plainToolTip(text), this);
    return true;
}

void LogView::paintEvent(QPaintEvent*)
{
    const Theme& theme = currentTheme();
    QPainter painter(viewport());
    painter.fillRect(viewport()->rect(), theme.card);
    if (m_model.rowCount() == 0) {
        painter.setPen(theme.muted);
        painter.drawText(viewport()->rect(), Qt::AlignCenter, m_emptyText);
    }

    const int last = std::min(topRow() + rowsInView(), m_model.rowCount() - 1);
    m_model.fetch(topRow(), last);
    std::map<int, LogEntry> entries;
    for (int row = topRow(); row <= last; ++row) {
        if (const auto line = m_model.line(row))
            m_columns.makeRoomFor(entries[row] = logformat::parse(line->text));
    }
    for (const auto& [row, entry] : entries) {
        if (row >= std::min(m_anchor, m_current) && row <= std::max(m_anchor, m_current))
            painter.fillRect(rowRect(row), theme.selection);
        m_columns.paint(painter, rowRect(row), entry, horizontalScrollBar()->value(), m_model.filter().text);
    }
    if (hasFocus() && !entries.empty()) {
        const int focused = std::clamp(m_current, topRow(), last);
        if (m_current < 0 || focused == m_current)
            painter.fillRect(rowRect(focused).adjusted(0, 0, 2 - viewport()->width(), 0), theme.info);
    }

    const int columns = m_columns.charactersIn(viewport()->width());
    horizontalScrollBar()->setPageStep(columns);
    horizontalScrollBar()->setRange(0, std::max(0, m_columns.width() - columns));
}

void LogView::resizeEvent(QResizeEvent* event)
{
    const bool wasInView = m_current >= topRow() && rowRect(m_current).top() < event->oldSize().height();
    scrollTo(wasInView ? std::max(topRow(), m_current - rowsInView() + 1) : topRow());
}

void LogView::keyPressEvent(QKeyEvent* event)
{
    const bool extend = event->modifiers() & Qt::ShiftModifier;
    const auto move = [&](int rows) { select(m_current < 0 ? topRow() : m_current + rows, extend); };
    if (event->modifiers() & Qt::AltModifier)
        return event->ignore();
    switch (event->key()) {
    case Qt::Key_Up:
        return move(-1);
    case Qt::Key_Down:
        return move(1);
    case Qt::Key_PageUp:
        return move(-rowsInView());
    case Qt::Key_PageDown:
        return move(rowsInView());
    case Qt::Key_Home:
        return select(0, extend);
    case Qt::Key_End:
        select(m_model.rowCount() - 1, extend);
        return setFollowing(!extend);
    default:
        QAbstractScrollArea::keyPressEvent(event);
    }
}

void LogView::mousePressEvent(QMouseEvent* event)
{
    const int row = rowAt(event->pos().y());
    const bool isSelected = row >= std::min(m_anchor, m_current) && row <= std::max(m_anchor, m_current);
    if (row < m_model.rowCount() && (event->button() == Qt::LeftButton || !isSelected))
        select(row, event->modifiers() & Qt::ShiftModifier);
}

void LogView::mouseMoveEvent(QMouseEvent* event)
{
    if (event->buttons() & Qt::LeftButton)
        select(rowAt(event->pos().y()), true);
}

void LogView::contextMenuEvent(QContextMenuEvent* event)
{
    if (m_current < 0)
        return;
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    menu->addActions(actions());
    menu->popup(event->globalPos());
}

} // namespace penstock
