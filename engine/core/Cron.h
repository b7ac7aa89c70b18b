#pragma once

#include <QString>

#include <bitset>
#include <chrono>
#include <optional>

namespace penstock {

/// A reading of a wall clock, in no particular zone.
using WallTime = std::chrono::local_time<std::chrono::minutes>;

/// A five-field cron expression: which readings of a wall clock it matches.
class Cron {
public:
    /// Further than any date that exists needs to come round on any day of the week.
    static constexpr std::chrono::years horizon{50};

    /// Throws Invalid, also for an expression that matches no date.
    explicit Cron(const QString& expression);

    /// The first match at or after `from`, within the horizon.
    std::optional<WallTime> firstMatch(WallTime from) const;
    /// Whether it goes by time that passes, rather than by fixed times of day, when the clocks change.
    bool followsRealTime() const { return m_minutes.starred || m_hours.starred; }
    /// Such as "At 09:00, on Monday to Friday".
    QString inWords() const;

    struct Field {
        std::bitset<60> values;
        bool starred = false; ///< It starts with `*`.
    };

private:
    bool matches(std::chrono::local_days day) const;
    QString timesInWords() const;
    QString daysInWords() const;

    Field m_minutes;
    Field m_hours;
    Field m_days;
    Field m_months;
    Field m_weekdays; ///< 0 is Sunday.
};

} // namespace penstock
