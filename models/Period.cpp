#include "models/Period.h"

using namespace std::chrono_literals;

namespace penstock {
namespace {

Time startOf(Period period, Time now)
{
    static constexpr std::array lengths{1h, 24h, 7 * 24h, 30 * 24h};
    return period == Period::Year ? toTime(toLocal(now).addYears(-1)) : now - lengths.at(static_cast<size_t>(period));
}

Time nextCut(Period period, Time time)
{
    const QDateTime local = toLocal(time);
    const QDate date = local.date();
    if (period == Period::Year)
        return toTime(QDate(date.year(), date.month(), 1).addMonths(1).startOfDay());
    if (period == Period::Week || period == Period::Month)
        return toTime(date.addDays(1).startOfDay());
    const Duration step = period == Period::Hour ? 5min : 60min;
    return time - Duration(local.time().msecsSinceStartOfDay()) % step + step;
}

} // namespace

JobFilter JobSelection::at(Time now) const
{
    JobFilter result = filter;
    if (period != Period::All)
        result.since = startOf(period, now);
    return result;
}

Buckets bucketsOf(Period period, Time now)
{
    static constexpr std::array units{"5 minutes", "hour", "day", "day", "month"};
    static constexpr std::array formats{"HH:mm", "HH:mm", "ddd d", "d MMM", "MMM yyyy"};
    Buckets buckets{.unit = units.at(static_cast<size_t>(period))};
    for (Time start = startOf(period, now); start <= now; start = nextCut(period, start)) {
        buckets.starts.push_back(start);
        buckets.labels << toLocal(start).toString(formats.at(static_cast<size_t>(period)));
    }
    return buckets;
}

} // namespace penstock
