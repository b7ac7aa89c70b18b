#include "views/dashboard/StateTile.h"

#include "models/Wording.h"
#include "views/theme/Theme.h"
#include "views/widgets/Basics.h"

#include <QPainter>

namespace penstock {
namespace {

QString tileNote(JobState state, const JobStatistics& statistics, Time now)
{
    const auto latest = [now](std::optional<Time> time) { return time ? "latest " + agoText(*time, now) : QString(); };
    if (statistics.totals[state] == 0)
        return isFinished(state) ? "none in this period" : "none now";
    QStringList types;
    switch (state) {
    case JobState::Failed:
        return latest(statistics.latestFailed);
    case JobState::Canceled:
        return latest(statistics.latestCanceled);
    case JobState::Completed:
        return statistics.medianCompleted ? "median " + durationText(*statistics.medianCompleted) : QString();
    case JobState::Submitted:
        return statistics.oldestWait.left(1).toLower() + statistics.oldestWait.mid(1);
    case JobState::Running:
        for (const auto& [type, count] : statistics.runningByType)
            types << grouped(count) + ' ' + word(type);
    }
    return types.join(", ");
}

} // namespace

StateTile::StateTile(JobState state)
    : m_state(state)
{
    named(this, word(state) + "Tile", title(state));
    setCheckable(true);
    setFocusPolicy(Qt::TabFocus);
    setCursor(Qt::PointingHandCursor);
    setAttribute(Qt::WA_Hover);
    setFixedHeight(94);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
}

void StateTile::setStatistics(const JobStatistics& statistics, Time now)
{
    m_note = tileNote(m_state, statistics, now);
    setText(grouped(statistics.totals[m_state]));
    setAccessibleName(phrase("{}: {}, {}", title(m_state), text(), m_note));
    setToolTip(plainToolTip(accessibleName() + "\nClick to filter by this state."));
    update();
}

void StateTile::paintEvent(QPaintEvent*)
{
    const Theme& theme = currentTheme();
    const StateLook look = lookOf(m_state);
    const QColor ink = theme.ink(look.tone);
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setBrush(isChecked() ? theme.wash(look.tone) : theme.card);
    painter.setPen(hasFocus() ? theme.text : isChecked() ? ink : underMouse() ? theme.edge : theme.line);
    painter.drawRoundedRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5), 8, 8);

    constexpr int left = 15;
    const auto write = [&](const QString& words, QPoint start, int size, QFont::Weight weight, const QColor& colour) {
        QFont face = font();
        face.setPixelSize(size);
        face.setWeight(weight);
        painter.setFont(face);
        painter.setPen(colour);
        painter.drawText(start, QFontMetrics(face).elidedText(words, Qt::ElideRight, width() - start.x() - 8));
    };
    paintIcon(painter, {left, 15, 13, 13}, look.icon, ink);
    write(look.word, {left + 18, 26}, 13, QFont::DemiBold, ink);
    write(text(), {left, 58}, 28, QFont::Bold, theme.text);
    write(m_note, {left, 78}, 13, QFont::Normal, theme.muted);
}

} // namespace penstock
