#include "engine/core/Timetable.h"

#include <QFileInfo>
#include <QRegularExpression>

namespace penstock {
namespace {

/// How late a tick may be found and still count as on time.
constexpr std::chrono::seconds tickGrace(30);

std::chrono::seconds offsetAt(const QTimeZone& zone, Time time)
{
    return std::chrono::seconds(
        zone.offsetFromUtc(QDateTime::fromMSecsSinceEpoch(time.time_since_epoch().count(), QTimeZone::utc())));
}

/// The first whole minute after `from`, up to `until`, at which the clocks have changed. Found from offsets, since
/// Qt 6.4's `nextTransition` misses the first change past the end of a zone's table.
std::optional<Time> clockChange(const QTimeZone& zone, Time from, Time until)
{
    const auto offset = offsetAt(zone, from);
    for (Duration step = std::chrono::minutes(1024); step >= std::chrono::minutes(1) && from < until;) {
        if (const Time probe = std::min(from + step, until); offsetAt(zone, probe) == offset)
            from = probe;
        else
            step /= 2;
    }
    return from < until ? std::optional(from + std::chrono::minutes(1)) : std::nullopt;
}

} // namespace

QTimeZone zoneNamed(const QString& name)
{
    const QByteArray id = name.isEmpty() ? QTimeZone::systemTimeZoneId() : name.trimmed().toUtf8();
    // Qt 6.4's list lacks links such as Etc/UTC, and its constructor takes any word for a rule that means UTC.
    const bool isLink = QFileInfo("/usr/share/zoneinfo/" + id).isFile() && !id.startsWith("right/");
    if ((isLink || QTimeZone::isTimeZoneIdAvailable(id)) && QTimeZone(id).isValid())
        return QTimeZone(id);
    QStringList known;
    for (const QByteArray& other : QTimeZone::availableTimeZoneIds()) {
        if (other.compare(id, Qt::CaseInsensitive) == 0)
            return QTimeZone(other);
        known << QString::fromUtf8(other);
    }
    const QString shown = QString::fromUtf8(id);
    const QString nearest = didYouMean(known.filter('/' + shown, Qt::CaseInsensitive).value(0, shown), known);
    throw Invalid(phrase("{}\"{}\" is not a time zone.{}", name.isEmpty() ? "The machine's zone " : "", shown,
                         nearest.isEmpty() ? " Give an IANA name, such as Europe/Berlin." : nearest));
}

Time parseTime(const QString& text, const QTimeZone& zone)
{
    static const QRegularExpression form(
        R"(\A(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?) ?(Z|[+-]\d\d(?::?\d\d)?)?)?\z)");
    const QRegularExpressionMatch parts = form.match(text.trimmed());
    const QDate date = QDate::fromString(parts.captured(1), Qt::ISODate);
    const QTime clock = QTime::fromString(parts.captured(2), Qt::ISODateWithMs);
    QDateTime time;
    if (parts.hasCaptured(3))
        time =
            QDateTime::fromString(parts.captured(1) + 'T' + parts.captured(2) + parts.captured(3), Qt::ISODateWithMs);
    else if (!parts.hasCaptured(2))
        time = date.startOfDay(zone);
    else if (clock.isValid())
        time = QDateTime(date, clock, zone);
    if (!time.isValid())
        throw Invalid(
            phrase("\"{}\" is not a time. Write it as 2026-03-04, 2026-03-04 14:00 or 2026-03-04T14:00Z.", text));
    return toTime(time);
}

Timetable::Timetable(const Schedule& schedule)
    : m_cron(schedule.cron)
    , m_zone(zoneNamed(schedule.timezone))
{
}

Time Timetable::after(Time time) const
{
    using std::chrono::minutes;
    const auto onWall = [](Time at) { return WallTime(std::chrono::ceil<minutes>(at.time_since_epoch())); };

    // Searches one stretch between clock changes at a time.
    for (Time from = std::chrono::floor<minutes>(time) + minutes(1); from < time + Cron::horizon;) {
        const auto offset = offsetAt(m_zone, from);
        WallTime start = onWall(from + offset);
        if (!m_cron.followsRealTime()) {
            // Going on from the last reading before the change takes in a gap, and leaves out a repeat.
            if (const auto change = clockChange(m_zone, from - std::chrono::days(1), from)) {
                const WallTime reached = onWall(*change + offsetAt(m_zone, *change - minutes(1)));
                start = from == *change ? reached : std::max(start, reached);
            }
        }
        const auto match = m_cron.firstMatch(start);
        if (!match)
            break;
        const Time tick = std::max(from, Time(match->time_since_epoch() - offset));
        const auto change = clockChange(m_zone, from, tick);
        if (!change)
            return tick;
        from = *change;
    }
    throw Invalid(phrase("That schedule can never fire: the clocks of {} skip all of its times.",
                         QString::fromUtf8(m_zone.id())));
}

std::vector<Time> Timetable::after(Time time, int count) const
{
    std::vector<Time> ticks;
    while (std::ssize(ticks) < count)
        ticks.push_back(time = after(time));
    return ticks;
}

Tick Timetable::tickAt(Time time) const
{
    Tick tick{.time = time, .timezone = QString::fromUtf8(m_zone.id())};
    for (Duration back = std::chrono::minutes(2); !tick.previous && back < 2 * Cron::horizon; back *= 2) {
        if (const auto earlier = span(after(time - back), time))
            tick.previous = earlier->last;
    }
    return tick;
}

std::optional<TickSpan> Timetable::span(Time first, Time end) const
{
    TickSpan ticks{.first = first, .next = first};
    for (; ticks.next < end; ++ticks.count)
        ticks.last = std::exchange(ticks.next, after(ticks.next));
    return ticks.count > 0 ? std::optional(ticks) : std::nullopt;
}

CatchUpPlan planCatchUp(const Timetable& timetable, CatchUp rule, Time due, Time now, bool busy)
{
    if (busy && rule != CatchUp::None)
        return {.next = due};
    if (rule == CatchUp::All)
        return {.run = due, .next = timetable.after(due)};
    const TickSpan all = timetable.span(due, now + Duration(1)).value();
    if (rule == CatchUp::None && (busy || now - all.last > tickGrace))
        return {.skipped = all, .next = all.next};
    CatchUpPlan plan{.run = all.last, .next = all.next};
    if (all.count > 1)
        plan.skipped = {all.first, timetable.tickAt(all.last).previous.value_or(all.first), all.count - 1, all.last};
    return plan;
}

} // namespace penstock
