#include "views/logs/LogColumns.h"

#include "views/theme/Theme.h"

#include <QPainter>
#include <QtMath>

namespace penstock {
namespace {

constexpr int logMarginPixels = 6;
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
    return static_cast<int>(text.size()
                            + std::ranges::count_if(text, [](QChar one) { return one.unicode() >= 0x1100; }));
}

Tone toneOfLevel(LogLevel level)
{
    constexpr std::array tones{Tone::Muted, Tone::Info, Tone::Warning, Tone::Danger};
    return tones.at(static_cast<size_t>(level));
}

} // namespace

LogColumns::LogColumns()
    : m_font(fixedFont())
{
}

void LogColumns::makeRoomFor(const LogEntry& entry)
{
    m_loggerWidth = std::max(m_loggerWidth, columnsOf(entry.logger) + loggerGap);
    m_messageWidth = std::max(m_messageWidth, columnsOf(entry.message));
}

int LogColumns::width() const
{
    return timeWidth + levelWidth + m_loggerWidth + m_messageWidth;
}

int LogColumns::charactersIn(int pixels) const
{
    return qFloor((pixels - logMarginPixels) / QFontMetricsF(m_font).horizontalAdvance('0'));
}

bool LogColumns::showsWhole(const QString& message, int pixels) const
{
    return !message.contains('\n') && width() - m_messageWidth + columnsOf(message) <= charactersIn(pixels);
}

void LogColumns::paint(QPainter& painter, const QRect& area, const LogEntry& entry, int scrolledBy,
                       const QString& search) const
{
    const Theme& theme = currentTheme();
    const QFontMetricsF metrics(m_font);
    const double pitch = metrics.horizontalAdvance('0');
    const QString sought = onOneLine(search);
    int column = -scrolledBy;

    const auto paintField = [&](const QString& text, int width, const QColor& colour, bool isSearched) {
        // Shaping all of a long message would take longer than a frame.
        const QString shown = onOneLine(text.mid(std::max(0, -column), qCeil(area.width() / pitch)));
        const QRectF place(logMarginPixels + std::max(0, column) * pitch, area.top(), area.width(), area.height());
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

} // namespace penstock
