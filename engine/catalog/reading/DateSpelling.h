#pragma once

#include <chrono>
#include <optional>
#include <string>

namespace penstock {

enum class DayOrder { DayFirst, MonthFirst };

/// How a date, perhaps with a time of day, is written, and what it says.
struct DateSpelling {
    /// What it means when read each way; the same where the spelling leaves no doubt, and not `ok()` for no date.
    std::chrono::year_month_day dayFirst{};
    std::chrono::year_month_day monthFirst{};
    std::chrono::nanoseconds time{};
    std::optional<std::chrono::seconds> utcOffset;
    bool hasTime = false;
    bool hasShortYear = false;
    bool missesFormat = false; ///< A format was given, and this is neither in it nor starts with the year.
    bool isPlain = false; ///< ISO 8601, which SQL reads as it stands.
};

/// Takes 2026-03-17, 2026/03/17, 17.03.2026, 17/03/2026, 3/17/2026, 17 Mar 2026 and March 17, 2026, each with or
/// without a time. Given a `format` for strptime, it tries that first.
std::optional<DateSpelling> dateSpelling(std::string_view text, const std::string& format);

/// In ISO 8601 and UTC.
std::string plainDate(const DateSpelling& date, DayOrder order, bool withTime);

} // namespace penstock
