#include "engine/core/Cron.h"

#include "engine/core/Error.h"

#include <QLocale>
#include <QRegularExpression>

#include <map>

namespace penstock {
namespace {

using namespace std::chrono;

constexpr qsizetype maxCronLength = 1000;

struct FieldRule {
    const char* noun;
    int lowest;
    int highest;
    QString (*name)(int value) = nullptr;
};

const FieldRule minuteRule{"minute", 0, 59};
const FieldRule hourRule{"hour", 0, 23};
const FieldRule dayRule{"day of the month", 1, 31};
const FieldRule monthRule{"month", 1, 12, [](int value) { return QLocale::c().monthName(value); }};
const FieldRule weekdayRule{"day of the week", 0, 7, [](int value) { return QLocale::c().dayName(value ? value : 7); }};

int readCronValue(const QString& text, const FieldRule& rule)
{
    bool isNumber = false;
    const int number = text.toInt(&isNumber);
    if (isNumber && number >= rule.lowest && number <= rule.highest)
        return number;
    for (int value = rule.lowest; rule.name && text.size() >= 3 && value <= rule.highest; ++value) {
        if (rule.name(value).startsWith(text, Qt::CaseInsensitive))
            return value;
    }
    const QString names = rule.name ? phrase(", or a name such as {}", rule.name(1).left(3).toLower()) : QString();
    throw Invalid(phrase("\"{}\" is not a{} {}. Use {} to {}{}.", text, &rule == &hourRule ? "n" : "", rule.noun,
                         rule.lowest, rule.highest, names));
}

Cron::Field readCronField(const QString& text, const FieldRule& rule)
{
    static const QRegularExpression form(R"(\A(?:\*|(\w+)(?:-(\w+))?)(?:/([0-9]{1,4}))?\z)");
    Cron::Field field{.starred = text.startsWith('*')};
    for (const QString& item : text.split(',')) {
        const QRegularExpressionMatch parts = form.match(item);
        if (!parts.hasMatch())
            throw Invalid(phrase("The {} \"{}\" is not of the form *, 5, 1-5, */2 or 1,3.", rule.noun, text));
        const bool hasStart = parts.hasCaptured(1);
        const bool hasStep = parts.hasCaptured(3);
        const int first = hasStart ? readCronValue(parts.captured(1), rule) : rule.lowest;
        int last = hasStart && !hasStep ? first : rule.highest;
        if (parts.hasCaptured(2))
            last = readCronValue(parts.captured(2), rule);
        if (&rule == &weekdayRule && last == 0 && first > 0)
            last = 7;
        if (last < first)
            throw Invalid(phrase("The range {} runs backwards. Write it as two ranges, with a comma.", item));
        const int step = hasStep ? parts.captured(3).toInt() : 1;
        if (step < 1 || step > rule.highest - rule.lowest + 1) {
            throw Invalid(phrase("The step in {} must be from 1 to {}: it counts within the {} field alone.", item,
                                 rule.highest - rule.lowest + 1, rule.noun));
        }
        for (int value = first; value <= last; value += step)
            field.values.set(value);
    }
    return field;
}

QStringList cronFields(const QString& expression)
{
    static const std::map<QString, QString> macros{
        {"@hourly", "0 * * * *"},  {"@daily", "0 0 * * *"},  {"@midnight", "0 0 * * *"}, {"@weekly", "0 0 * * 0"},
        {"@monthly", "0 0 1 * *"}, {"@yearly", "0 0 1 1 *"}, {"@annually", "0 0 1 1 *"}};
    if (expression.size() > maxCronLength)
        throw Invalid(phrase("A cron expression can have at most {} characters.", grouped(maxCronLength)));
    const QString text = expression.simplified();
    const auto macro = macros.find(text.toLower());
    QStringList fields = (macro == macros.end() ? text : macro->second).split(' ');
    if (fields.size() != 5) {
        throw Invalid(phrase("\"{}\" is not a cron expression. Give five fields (minute, hour, day of the month, month "
                             "and day of the week), or @hourly, @daily, @weekly, @monthly or @yearly.",
                             text));
    }
    return fields;
}

std::vector<int> valuesOf(const Cron::Field& field, int lowest, int highest)
{
    std::vector<int> values;
    for (int value = lowest; value <= highest; ++value) {
        if (field.values[value])
            values.push_back(value);
    }
    return values;
}

/// "1, 2 and 5 to 9".
QString runsInWords(const std::vector<int>& values, const FieldRule& rule)
{
    const auto name = [&](int value) { return rule.name ? rule.name(value) : QString::number(value); };
    QStringList runs;
    for (size_t first = 0; first < values.size();) {
        size_t last = first;
        while (last + 1 < values.size() && values[last + 1] == values[last] + 1)
            ++last;
        const bool isRun = last >= first + 2;
        runs << (isRun ? name(values[first]) + " to " + name(values[last]) : name(values[first]));
        first = (isRun ? last : first) + 1;
    }
    return listed(runs);
}

/// The step that takes the values evenly round from 0, if there is one.
std::optional<int> evenStep(const std::vector<int>& values, int round)
{
    const int step = round / static_cast<int>(values.size());
    for (size_t index = 0; index < values.size(); ++index) {
        if (values[index] != static_cast<int>(index) * step)
            return std::nullopt;
    }
    return values.size() > 1 && step * std::ssize(values) == round ? std::optional(step) : std::nullopt;
}

} // namespace

Cron::Cron(const QString& expression)
{
    const QStringList fields = cronFields(expression);
    m_minutes = readCronField(fields[0], minuteRule);
    m_hours = readCronField(fields[1], hourRule);
    m_days = readCronField(fields[2], dayRule);
    m_months = readCronField(fields[3], monthRule);
    m_weekdays = readCronField(fields[4], weekdayRule);
    m_weekdays.values[0] = m_weekdays.values[7] = m_weekdays.values[0] || m_weekdays.values[7];
    if (!firstMatch({}))
        throw Invalid(phrase("\"{}\" can never fire: those months have no such day.", fields.join(' ')));
}

bool Cron::matches(local_days day) const
{
    const year_month_day date(day);
    const bool byDate = m_days.values[static_cast<unsigned>(date.day())];
    const bool byWeekday = m_weekdays.values[weekday(day).c_encoding()];
    return m_months.values[static_cast<unsigned>(date.month())]
        && (m_days.starred || m_weekdays.starred ? byDate && byWeekday : byDate || byWeekday);
}

std::optional<WallTime> Cron::firstMatch(WallTime from) const
{
    for (local_days day = floor<days>(from); day < from + horizon; day += days(1)) {
        if (!matches(day))
            continue;
        for (minutes time = std::max(from - day, 0min); time < 24h; ++time) {
            if (m_hours.values[time / 1h] && m_minutes.values[time.count() % 60])
                return day + time;
        }
    }
    return std::nullopt;
}

QString Cron::timesInWords() const
{
    const std::vector<int> minuteValues = valuesOf(m_minutes, 0, 59);
    const std::vector<int> hourValues = valuesOf(m_hours, 0, 23);
    if (minuteValues.size() * hourValues.size() <= 4) {
        QStringList times;
        for (const int hour : hourValues) {
            for (const int minute : minuteValues)
                times << phrase("{:02}:{:02}", hour, minute);
        }
        return "At " + listed(times);
    }
    const auto every = [](int step, const QString& unit) { return step == 1 ? unit : counted(step, unit); };
    const auto minuteStep = evenStep(minuteValues, 60);
    const auto hourStep = evenStep(hourValues, 24);
    const QString atMinutes =
        phrase("minute{} {}", minuteValues.size() > 1 ? "s" : "", runsInWords(minuteValues, minuteRule));
    if (!minuteStep && hourStep)
        return phrase("Every {}, at {}", every(*hourStep, "hour"), atMinutes);
    const QString withinHour = minuteStep ? "Every " + every(*minuteStep, "minute") : "At " + atMinutes;
    return hourStep == 1
        ? withinHour
        : phrase("{} of hour{} {}", withinHour, hourValues.size() > 1 ? "s" : "", runsInWords(hourValues, hourRule));
}

QString Cron::daysInWords() const
{
    const std::vector<int> dates = valuesOf(m_days, 1, 31);
    const std::vector<int> weekdays = valuesOf(m_weekdays, 1, 7);
    const QString onDates =
        phrase("on day{} {} of the month", dates.size() > 1 ? "s" : "", runsInWords(dates, dayRule));
    const QString onWeekdays = "on " + runsInWords(weekdays, weekdayRule);
    const bool allDates = dates.size() == 31;
    const bool allWeekdays = weekdays.size() == 7;
    if (!m_days.starred && !m_weekdays.starred)
        return allDates || allWeekdays ? QString() : onDates + " and " + onWeekdays;
    if (allDates)
        return allWeekdays ? QString() : onWeekdays;
    return allWeekdays ? onDates : onDates + " if that falls " + onWeekdays;
}

QString Cron::inWords() const
{
    QStringList parts{timesInWords()};
    if (const QString onDays = daysInWords(); !onDays.isEmpty())
        parts << onDays;
    else if (parts.first().startsWith("At"))
        parts << "every day";
    if (const std::vector<int> inMonths = valuesOf(m_months, 1, 12); inMonths.size() < 12)
        parts << "in " + runsInWords(inMonths, monthRule);
    return parts.join(", ");
}

} // namespace penstock
