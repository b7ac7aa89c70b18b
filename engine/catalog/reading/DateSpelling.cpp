#include "engine/catalog/reading/DateSpelling.h"

#include "engine/catalog/reading/NumberSpelling.h"

#include <fmt/format.h>

#include <array>
#include <clocale>
#include <ctime>
#include <strings.h>

namespace penstock {
namespace {

std::chrono::year_month_day calendarDay(int year, int month, int day)
{
    return std::chrono::year(year) / month / day;
}

/// Reads a spelling from left to right. Once something expected is missing, it has failed for good.
class DateScanner {
public:
    explicit DateScanner(std::string_view text)
        : m_rest(text)
    {
    }

    void readDay()
    {
        if (!startsWithDigit())
            return readDayAfterMonthName();
        const int first = number(1, 4);
        const bool startsWithYear = m_digits == 4;
        m_failed |= m_digits == 3 || m_rest.empty();
        const char sign = m_failed ? '\0' : m_rest[0];
        m_failed |= !(skip('-') || skip('/') || skip('.') || (!startsWithYear && skip(' ')));
        if (m_failed)
            return;
        if (startsWithYear)
            return readDayAfterYear(first, sign);
        if (!startsWithDigit()) {
            skip(' ');
            const int month = monthName();
            m_failed |= !(skip(sign) || skip(' '));
            return setDay(year(), month, first);
        }
        const bool isPadded = m_digits == 2;
        const int second = number(1, 2);
        const bool areBothPadded = isPadded && m_digits == 2;
        m_failed |= sign == ' ' || !skip(sign);
        setDay(year(), second, first);
        // 1.2.10 is a version, and 20-00-00 a code. Nobody writes the month first with points.
        m_failed |= date.hasShortYear && sign != '/' && !(sign == '.' && areBothPadded);
        if (sign != '.')
            date.monthFirst = calendarDay(static_cast<int>(date.dayFirst.year()), first, second);
    }

    void readTime()
    {
        if (m_failed || m_rest.empty())
            return;
        date.isPlain &= m_rest[0] != ',';
        skip(',');
        m_failed |= !(skip(' ') || skip('T'));
        int hour = number(1, 2);
        date.isPlain &= m_digits == 2;
        m_failed |= !skip(':');
        const int minute = number(2, 2);
        const bool hasSeconds = skip(':');
        const int second = hasSeconds ? number(2, 2) : 0;
        date.isPlain &= hasSeconds;
        if (hasSeconds)
            readFraction();
        if (m_rest.starts_with(' ') || m_rest.starts_with("\u202f")) {
            m_rest.remove_prefix(m_rest[0] == ' ' ? 1 : 3);
            date.isPlain = false;
        }
        if (const bool isAfternoon = skipWord("pm"); isAfternoon || skipWord("am")) {
            m_failed |= hour < 1 || hour > 12;
            hour = hour % 12 + (isAfternoon ? 12 : 0);
            date.isPlain = false;
        }
        m_failed |= hour > 23 || minute > 59 || second > 59;
        date.time += std::chrono::seconds(hour * 3600 + minute * 60 + second);
        date.hasTime = true;
        readZone();
    }

    void readFraction()
    {
        if (!skip('.'))
            return;
        int64_t fraction = number(1, 9);
        for (int place = m_digits; place < 9; ++place)
            fraction *= 10;
        date.time += std::chrono::nanoseconds(fraction);
    }

    /// For strptime, which has no %f.
    void readByFormat(std::string_view format)
    {
        static const locale_t english = newlocale(LC_TIME_MASK, "C", nullptr);
        const std::string text(m_rest);
        const size_t fraction = format.find(".%f");
        std::tm parts{.tm_hour = -1, .tm_mday = 1, .tm_year = 70};
        const auto readPart = [&](std::string_view part) {
            const char* start = text.c_str() + text.size() - m_rest.size();
            const char* end = strptime_l(start, std::string(part).c_str(), &parts, english);
            m_failed |= !end;
            m_rest.remove_prefix(end ? end - start : 0);
        };
        readPart(format.substr(0, fraction));
        if (fraction != format.npos) {
            readFraction();
            readPart(format.substr(fraction + 3));
        }
        // To strptime, the 26 of 04/03/26 will do for %Y.
        m_failed |= parts.tm_year + 1900 < 100;
        setDay(parts.tm_year + 1900, parts.tm_mon + 1, parts.tm_mday);
        if (parts.tm_hour < 0)
            return readTime();
        date.time += std::chrono::seconds(parts.tm_hour * 3600 + parts.tm_min * 60 + parts.tm_sec);
        date.hasTime = true;
        if (format.find("%z") != format.npos)
            date.utcOffset = std::chrono::seconds(parts.tm_gmtoff);
    }

    bool hasSucceeded() const { return !m_failed && m_rest.empty() && (date.dayFirst.ok() || date.monthFirst.ok()); }

    DateSpelling date;
    bool startedWithYear = false;

private:
    bool startsWithDigit() const { return !m_rest.empty() && isDigit(m_rest[0]); }

    bool skip(char sign)
    {
        const bool isThere = m_rest.starts_with(sign);
        m_rest.remove_prefix(isThere);
        return isThere;
    }

    bool skipWord(std::string_view word)
    {
        const bool isThere = m_rest.size() >= word.size() && strncasecmp(m_rest.data(), word.data(), word.size()) == 0;
        m_rest.remove_prefix(isThere ? word.size() : 0);
        return isThere;
    }

    int number(int fewestDigits, int mostDigits)
    {
        int value = 0;
        for (m_digits = 0; m_digits < mostDigits && startsWithDigit(); ++m_digits, m_rest.remove_prefix(1))
            value = value * 10 + m_rest[0] - '0';
        m_failed |= m_digits < fewestDigits;
        return value;
    }

    int year()
    {
        const int value = number(2, 4);
        m_failed |= m_digits == 3;
        date.hasShortYear = m_digits == 2;
        return value;
    }

    int monthName()
    {
        constexpr std::array<std::string_view, 12> names{"january",   "february", "march",    "april",
                                                         "may",       "june",     "july",     "august",
                                                         "september", "october",  "november", "december"};
        for (int month = 1; const std::string_view name : names) {
            if (skipWord(name.substr(0, 3))) {
                if (!skipWord(name.substr(3)) && month == 9)
                    skip('t');
                return month;
            }
            ++month;
        }
        m_failed = true;
        return 0;
    }

    void setDay(int fullYear, int month, int day)
    {
        date.dayFirst = date.monthFirst = calendarDay(fullYear, month, day);
    }

    void readDayAfterYear(int fullYear, char sign)
    {
        const int month = number(1, 2);
        date.isPlain = sign == '-' && m_digits == 2;
        m_failed |= !skip(sign) || fullYear == 0 || (sign == '.' && m_digits < 2);
        setDay(fullYear, month, number(1, 2));
        date.isPlain &= m_digits == 2;
        startedWithYear = true;
    }

    void readDayAfterMonthName()
    {
        const int month = monthName();
        m_failed |= !skip(' ');
        const int day = number(1, 2);
        skip(',');
        m_failed |= !skip(' ');
        setDay(year(), month, day);
    }

    void readZone()
    {
        if (m_rest.empty())
            return;
        if (skip('Z') || skipWord("utc") || skipWord("gmt")) {
            date.utcOffset.emplace();
            date.isPlain &= m_rest.data()[-1] == 'Z';
        } else if (const bool isWest = skip('-'); isWest || skip('+')) {
            const int hours = number(2, 2);
            const int minutes = skip(':') || startsWithDigit() ? number(2, 2) : 0;
            m_failed |= hours > 15 || minutes > 59;
            date.utcOffset = std::chrono::minutes((hours * 60 + minutes) * (isWest ? -1 : 1));
        }
    }

    std::string_view m_rest;
    int m_digits = 0; ///< Of the last number.
    bool m_failed = false;
};

/// A short cut for what programs write, 2026-03-17 and 2026-03-17 10:11:12, which large files are full of.
std::optional<DateSpelling> commonSpelling(std::string_view text)
{
    const bool hasTime =
        text.size() == 19 && (text[10] == ' ' || text[10] == 'T') && text[13] == ':' && text[16] == ':';
    if ((text.size() != 10 && !hasTime) || text[4] != '-' || text[7] != '-')
        return std::nullopt;
    bool isValid = true;
    const auto pairAt = [&](size_t place, int most) {
        const int value = (text[place] - '0') * 10 + text[place + 1] - '0';
        isValid &= isDigit(text[place]) & isDigit(text[place + 1]) & (value <= most);
        return value;
    };
    const auto day = calendarDay(pairAt(0, 99) * 100 + pairAt(2, 99), pairAt(5, 12), pairAt(8, 31));
    const std::chrono::seconds time(hasTime ? pairAt(11, 23) * 3600 + pairAt(14, 59) * 60 + pairAt(17, 59) : 0);
    if (!isValid || !day.ok() || day.year() == std::chrono::year(0))
        return std::nullopt;
    return DateSpelling{.dayFirst = day, .monthFirst = day, .time = time, .hasTime = hasTime, .isPlain = true};
}

} // namespace

std::optional<DateSpelling> dateSpelling(std::string_view text, const std::string& format)
{
    constexpr size_t longestDate = 80;
    if (text.size() > longestDate)
        return std::nullopt;
    if (!format.empty()) {
        DateScanner scanner(text);
        scanner.readByFormat(format);
        if (scanner.hasSucceeded())
            return scanner.date;
    }
    if (const auto date = commonSpelling(text))
        return date;
    DateScanner scanner(text);
    scanner.readDay();
    scanner.readTime();
    if (!scanner.hasSucceeded())
        return std::nullopt;
    scanner.date.missesFormat = !format.empty() && !scanner.startedWithYear;
    return scanner.date;
}

std::string plainDate(const DateSpelling& date, DayOrder order, bool withTime)
{
    using namespace std::chrono;
    const nanoseconds sinceMidnight = date.time - date.utcOffset.value_or(seconds());
    const days shift = floor<days>(sinceMidnight);
    const year_month_day day(sys_days(order == DayOrder::DayFirst ? date.dayFirst : date.monthFirst) + shift);
    const hh_mm_ss time(sinceMidnight - shift);
    std::string text = fmt::format("{:04}-{:02}-{:02}", static_cast<int>(day.year()),
                                   static_cast<unsigned>(day.month()), static_cast<unsigned>(day.day()));
    if (withTime) {
        text += fmt::format(" {:02}:{:02}:{:02}.{:09}", time.hours().count(), time.minutes().count(),
                            time.seconds().count(), time.subseconds().count());
    }
    return text;
}

} // namespace penstock
