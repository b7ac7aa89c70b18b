#pragma once

#include <QDateTime>

#include <chrono>

namespace penstock {

using Duration = std::chrono::milliseconds;
using Time = std::chrono::sys_time<Duration>;

/// The time of day, behind an interface so that tests can set it.
class Clock {
public:
    virtual ~Clock() = default;
    virtual Time now() const { return std::chrono::floor<Duration>(std::chrono::system_clock::now()); }
};

QDateTime toLocal(Time time);
Time toTime(const QDateTime& dateTime);

/// "2026-03-04T14:00:12.104Z".
QString isoText(Time time);

/// "85 ms", "1.4 s", "2 min 29 s", "3 h 5 min".
QString durationText(Duration duration);

/// Reads "500ms", "10s", "5m", "24h", "7d" and sums such as "1h30m". Throws Invalid.
Duration parseDuration(const QString& text);

} // namespace penstock
