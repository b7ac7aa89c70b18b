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
constexpr int logMargin = 4;
/// In characters.
constexpr int timeWidth = 14;
constexpr int levelWidth = 7;
constexpr int loggerGap = 2;

/// With a visible sign for each line break or other control character.
QString onOneLine(QString text)
{
    constexpr char16_t controlPictures = 0x2400;
    for (QChar& letter : text) {
        if (letter == '\n')
            letter = u'↵';
        else if (letter == '\t')
            letter = u'→';
        else if (logformat::isControl(letter))
            letter = letter < ' ' ? QChar(controlPictures + letter.unicode()) : QChar(QChar::ReplacementCharacter);
    }
    return text;
}

/// At least the columns that a text takes: East Asian scripts, which start at U+1100, take two for a character.
int columnsOf(const QString& text)
{
    return static_cast<int>(text.size() + std::ranges::count_if(text, [](QChar one) { return one.unicode() >= 0x1100; }));
}

Tone toneOfLevel(LogLevel level)
{
    constexpr std::array tones{Tone::Muted, Tone::Info, Tone::Warning, Tone::Danger};
    return tones.at(static_cast<size_t>(level));
}

void putOnClipboard(const QString& text)
{
    QApplication::clipboard()->setText(text);
}

} // namespace

LogView::LogView(LogModel& model)
    : m_model(model)
    , m_font(fixedFont())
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
        m_loggerWidth = m_messageWidth = 0;
        scrollTo(0);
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
}

bool LogView::viewportEvent(QEvent* event)
{
    if (event->type() != QEvent::ToolTip)
        return QAbstractScrollArea::viewportEvent(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    QString text;
    if (const auto line = m_model.line(rowAt(help->y()))) {
        const LogEntry entry = logformat::parse(line->text);
        text = (entry.time ? exactTimeText(*entry.time) + '\n' : QString()) + entry.message;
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
        if (const auto line = m_model.line(row)) {
            const LogEntry& entry = entries[row] = logformat::parse(line->text);
            m_loggerWidth = std::max(m_loggerWidth, columnsOf(entry.logger) + loggerGap);
            m_messageWidth = std::max(m_messageWidth, columnsOf(entry.message));
        }
    }
    for (const auto& [row, entry] : entries) {
        if (row >= std::min(m_anchor, m_current) && row <= std::max(m_anchor, m_current))
            painter.fillRect(rowRect(row), theme.selection);
        paintEntry(painter, rowRect(row), entry);
    }
    if (hasFocus() && !entries.empty()) {
        const int focused = std::clamp(m_current, topRow(), last);
        if (m_current < 0 || focused == m_current)
            painter.fillRect(rowRect(focused).adjusted(0, 0, 2 - viewport()->width(), 0), theme.info);
    }

    const int columns = qFloor((viewport()->width() - logMargin) / QFontMetricsF(m_font).horizontalAdvance('0'));
    horizontalScrollBar()->setPageStep(columns);
    horizontalScrollBar()->setRange(0, std::max(0, timeWidth + levelWidth + m_loggerWidth + m_messageWidth - columns));
}

void LogView::paintEntry(QPainter& painter, const QRect& area, const LogEntry& entry) const
{
    const Theme& theme = currentTheme();
    const QFontMetricsF metrics(m_font);
    const double pitch = metrics.horizontalAdvance('0');
    const QString sought = onOneLine(m_model.filter().text);
    int column = -horizontalScrollBar()->value();

    const auto paintField = [&](const QString& text, int width, const QColor& colour, bool isSearched) {
        // Shaping all of a long message would take longer than a frame.
        const QString shown = onOneLine(text.mid(std::max(0, -column), qCeil(area.width() / pitch)));
        const QRectF place(logMargin + std::max(0, column) * pitch, area.top(), area.width(), area.height());
        column += width;
        qsizetype at = isSearched && !sought.isEmpty() ? shown.indexOf(sought, 0, Qt::CaseInsensitive) : -1;
        for (; at >= 0; at = shown.indexOf(sought, at + sought.size(), Qt::CaseInsensitive)) {
            const QRectF match(place.left() + metrics.horizontalAdvance(shown.first(at)), place.top() + 2,
                               metrics.horizontalAdvance(sought), place.height() - 4);
            painter.fillRect(match, theme.wash(Tone::Warning));
            painter.fillRect(match.adjusted(0, match.height() - 1, 0, 0), theme.warning);
        }
        painter.setPen(colour);
        painter.drawText(place, Qt::AlignVCenter | Qt::TextSingleLine | Qt::TextForceLeftToRight, shown);
    };

    QFont bold = m_font;
    bold.setBold(true);
    painter.setFont(m_font);
    paintField(entry.time ? toLocal(*entry.time).toString("HH:mm:ss.zzz") : QString(), timeWidth, theme.muted, false);
    painter.setFont(bold);
    paintField(word(entry.level).toUpper(), levelWidth, theme.ink(toneOfLevel(entry.level)), true);
    painter.setFont(m_font);
    paintField(entry.logger, m_loggerWidth, theme.muted, true);
    paintField(entry.message, m_messageWidth, theme.text, true);
}

void LogView::resizeEvent(QResizeEvent*)
{
    scrollTo(topRow());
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
