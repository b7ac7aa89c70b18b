#pragma once

#include "engine/core/Job.h"

namespace penstock {

/// How far back from now a page looks.
enum class Period { Hour, Day, Week, Month, Year, All };

template <>
struct Words<Period> {
    static constexpr auto noun = "period";
    static constexpr std::array all{"last hour",    "last 24 hours",  "last 7 days",
                                    "last 30 days", "last 12 months", "all time"};
};

/// The jobs that a user asked to see. Its period moves on with the clock.
struct JobSelection {
    JobFilter filter;
    Period period = Period::All;

    JobFilter at(Time now) const;

    bool operator==(const JobSelection&) const = default;
};

/// A period cut at whole local hours, days and so on. The first bucket starts with the period, so it is a part.
struct Buckets {
    QString unit; ///< "hour".
    std::vector<Time> starts;
    QStringList labels; ///< "15:00", "4 Mar".
};

/// For any period but `All`.
Buckets bucketsOf(Period period, Time now);

} // namespace penstock
