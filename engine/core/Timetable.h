#pragma once

#include "engine/core/Cron.h"
#include "engine/core/Schedule.h"

#include <QTimeZone>

#include <vector>

namespace penstock {

/// An IANA zone, whatever its letter case; the machine's for an empty name. Throws Invalid.
QTimeZone zoneNamed(const QString& name);

/// Reads "2026-03-04", "2026-03-04 14:00" or ISO 8601. One with no offset is in `zone`. Throws Invalid.
Time parseTime(const QString& text, const QTimeZone& zone);

/// The instants at which a cron expression fires in a zone.
class Timetable {
public:
    /// Throws Invalid.
    explicit Timetable(const Schedule& schedule);

    /// The first tick later than `time`. Throws Invalid if there never is one.
    Time after(Time time) const;
    std::vector<Time> after(Time time, int count) const;
    /// A job's view of the tick at `time`.
    Tick tickAt(Time time) const;
    /// The tick `first` and all that follow it before `end`, if `first` is before `end`.
    std::optional<TickSpan> span(Time first, Time end) const;

private:
    Cron m_cron;
    QTimeZone m_zone;
};

/// What to do about the ticks that are due.
struct CatchUpPlan {
    std::optional<TickSpan> skipped;
    std::optional<Time> run;
    Time next; ///< The first tick that is left for later.
};

/// `due` is the oldest tick not yet dealt with, and is not after `now`. A `busy` version has a job that has not ended.
CatchUpPlan planCatchUp(const Timetable& timetable, CatchUp rule, Time due, Time now, bool busy);

} // namespace penstock
