#include "engine/catalog/reading/ColumnTypes.h"

#include "engine/catalog/Widening.h"
#include "engine/catalog/reading/Columns.h"

namespace penstock {
namespace {

/// The values that are not of the kind, such as numbers, that a column should have.
Tally othersThan(const ColumnProfile& profile, std::initializer_list<const Tally*> kind)
{
    Tally others;
    for (const Tally* tally : {&profile.words, &profile.booleans, &profile.dates.all, &profile.notFinite,
                               &profile.integers, &profile.spelled}) {
        if (std::ranges::find(kind, tally) == kind.end())
            others.add(*tally);
    }
    return others;
}

Tally notNumbers(const ColumnProfile& profile)
{
    return othersThan(profile, {&profile.integers, &profile.spelled, &profile.notFinite});
}

QString typeOfNumbers(const ColumnProfile& profile, const NumberProfile& numbers)
{
    // A product of two such decimals still has ten digits before the point. Finer values are measurements.
    constexpr int finestAmount = 4;
    const int digits = std::max(profile.integerDigits, numbers.wholeDigits) + numbers.scale;
    const bool fitsDouble = numbers.fitsDouble && profile.integerDigits <= std::numeric_limits<double>::digits10;
    if (profile.notFinite || numbers.hasExponent)
        return fitsDouble ? "DOUBLE" : "VARCHAR";
    if (numbers.scale == 0 && numbers.wholeDigits <= 18)
        return "BIGINT";
    if (numbers.scale <= finestAmount && digits <= 18)
        return phrase("DECIMAL(18,{})", numbers.scale);
    if (fitsDouble)
        return "DOUBLE";
    return digits <= 38 ? phrase("DECIMAL(38,{})", numbers.scale) : "VARCHAR";
}

/// A few words among amounts or dates are faults, which as text would go unnoticed. Among whole numbers, which may
/// be house numbers, only those that stand for a missing value are.
void checkStrayWords(const QString& name, const ColumnProfile& profile)
{
    if (profile.isSurelyText() || profile.codes)
        return;
    const bool areNumbers = profile.integers.count + profile.spelled.count > profile.dates.all.count;
    const Tally strays = areNumbers ? notNumbers(profile) : othersThan(profile, {&profile.dates.all});
    const bool areFew = 3 * strays.count <= profile.values();
    const bool areGaps = strays.count == profile.gaps.count && strays.count < profile.values();
    const bool haveFractions = profile.withPoint.hasFraction || profile.withComma.hasFraction;
    if (areGaps || (areFew && (!areNumbers || haveFractions))) {
        strays.refuse(name,
                      phrase("but otherwise {}. If that stands for no value, add it to nullText. To keep the column as "
                             "text, give it the type VARCHAR under columns.",
                             areNumbers ? "numbers" : "dates"));
    }
}

} // namespace

std::string ColumnReading::respelled(std::string_view value, const std::string& dateFormat) const
{
    if (respelling == Respelling::Number)
        return plainNumber(value, decimalSign);
    const auto date = respelling == Respelling::None ? std::nullopt : dateSpelling(value, dateFormat);
    return date ? plainDate(*date, order, respelling == Respelling::Timestamp) : std::string(value);
}

TypeChooser::TypeChooser(const ReadSettings& settings, QString delimiter)
    : m_settings(settings)
    , m_delimiter(std::move(delimiter))
{
}

void TypeChooser::learnFrom(const ColumnProfile& profile)
{
    if (profile.words)
        return;
    m_sawPoint |= profile.withPoint.hasFraction && !profile.withPoint.misfits && profile.withComma.misfits;
    m_sawComma |= profile.withComma.hasFraction && !profile.withComma.misfits && profile.withPoint.misfits;
    m_sawDayFirst |= static_cast<bool>(profile.dates.onlyDayFirst);
    m_sawMonthFirst |= static_cast<bool>(profile.dates.onlyMonthFirst);
}

ColumnReading TypeChooser::choose(const QString& name, const ColumnProfile& profile, const Column* declared) const
{
    return declared ? asDeclared(name, profile, declared->type) : inferred(name, profile);
}

ColumnReading TypeChooser::inferred(const QString& name, const ColumnProfile& profile) const
{
    const qint64 values = profile.values();
    if (values == 0 || values == profile.notFinite.count)
        return {};
    if (values == profile.booleans.count)
        return {.type = "BOOLEAN"};
    if (values == profile.dates.all.count)
        return asDates(name, profile.dates);
    if (values != profile.numbers()) {
        checkStrayWords(name, profile);
        return {};
    }
    if (profile.codes || (profile.spelled && profile.bareExponents.count == profile.spelled.count))
        return {};
    const ColumnReading reading = asNumbers(name, profile);
    return reading.type == "VARCHAR" ? ColumnReading() : reading;
}

char TypeChooser::decimalSign(const QString& name, const ColumnProfile& profile) const
{
    const NumberProfile& point = profile.withPoint;
    const NumberProfile& comma = profile.withComma;
    if (!m_settings.decimal.isEmpty()) {
        if (const Tally& misfits = (m_settings.decimal == "." ? point : comma).misfits)
            misfits.refuse(name, phrase("which is no number with \"{}\" for decimal.", m_settings.decimal));
        return m_settings.decimal[0].toLatin1();
    }
    if (point.misfits && comma.misfits) {
        point.misfits.refuse(name,
                             phrase("and also {}. Write its numbers with one decimal sign, or give it the type VARCHAR "
                                    "under columns.",
                                    shownValue(comma.misfits.first)));
    }
    if (comma.misfits || (!point.misfits && !point.hasFraction && !comma.hasFraction))
        return '.';
    // Between commas "1,2" may as well be a list, and 192.168.100.200 is no large number.
    const bool commaIsLikely =
        m_delimiter != "," && (point.misfits ? comma.hasFraction || m_sawComma : m_sawComma && !m_sawPoint);
    if (commaIsLikely)
        return ',';
    if (!point.misfits && !m_sawComma && (m_sawPoint || (point.isPlain && m_delimiter != ";")))
        return '.';
    (point.misfits ? point.misfits : profile.spelled)
        .refuse(name,
                "which can be read in more than one way. Set decimal to \".\" or \",\", or give the column the type "
                "VARCHAR under columns.");
}

ColumnReading TypeChooser::asNumbers(const QString& name, const ColumnProfile& profile) const
{
    const char sign = decimalSign(name, profile);
    const NumberProfile& numbers = sign == '.' ? profile.withPoint : profile.withComma;
    return {.type = typeOfNumbers(profile, numbers),
            .respelling = numbers.isPlain ? ColumnReading::Respelling::None : ColumnReading::Respelling::Number,
            .decimalSign = sign};
}

ColumnReading TypeChooser::asDates(const QString& name, const DateProfile& dates) const
{
    if (dates.missingFormat)
        dates.missingFormat.refuse(name, phrase("which does not fit the dateFormat {}.", m_settings.dateFormat));
    if (dates.shortYears) {
        dates.shortYears.refuse(name,
                                "where it is not clear which part is the year. Set dateFormat, such as %d/%m/%y, or "
                                "give the column the type VARCHAR under columns.");
    }
    if (dates.onlyDayFirst && dates.onlyMonthFirst) {
        dates.onlyMonthFirst.refuse(name,
                                    phrase("with the month first, and {} with the day first. Correct one, or give the "
                                           "column the type VARCHAR under columns.",
                                           shownValue(dates.onlyDayFirst.first)));
    }
    const bool isSettled = dates.onlyDayFirst || dates.onlyMonthFirst;
    if (dates.ambiguous && !isSettled && m_sawDayFirst == m_sawMonthFirst)
        dates.ambiguous.refuse(
            name, "where the day or the month may come first. Set dateFormat, such as %d/%m/%Y or %m/%d/%Y.");

    using enum ColumnReading::Respelling;
    const bool isPlain = dates.isPlain && !(dates.hasZone && dates.nanoseconds);
    const char* timeType = dates.nanoseconds ? "TIMESTAMP_NS"
        : dates.hasZone                      ? "TIMESTAMP WITH TIME ZONE"
                                             : "TIMESTAMP";
    return {.type = dates.hasTime ? timeType : "DATE",
            .respelling = isPlain ? None : (dates.hasTime ? Timestamp : Date),
            .order = (isSettled ? dates.onlyMonthFirst.count > 0 : m_sawMonthFirst) ? DayOrder::MonthFirst
                                                                                    : DayOrder::DayFirst};
}

ColumnReading TypeChooser::asDeclared(const QString& name, const ColumnProfile& profile, const QString& type) const
{
    const auto refuseAny = [&](const Tally& values, const char* remedy) {
        if (values)
            values.refuse(name, phrase("which its type {} cannot hold. {}", type, remedy));
    };
    constexpr auto anotherType = "Give it another type under columns.";
    ColumnReading reading;
    if (const auto scale = scaleOf(type); scale || isFloating(type)) {
        refuseAny(notNumbers(profile), "If that stands for no value, add it to nullText.");
        reading = asNumbers(name, profile);
        const NumberProfile& numbers = reading.decimalSign == '.' ? profile.withPoint : profile.withComma;
        if (scale && numbers.neededScale > *scale)
            refuseAny(numbers.finest, anotherType);
    } else if (isDateOrTimestamp(type)) {
        refuseAny(othersThan(profile, {&profile.dates.all}),
                  "Set dateFormat, or if that stands for no value, add it to nullText.");
        reading = asDates(name, profile.dates);
        if (type != "TIMESTAMP_NS")
            refuseAny(type == "DATE" ? profile.dates.pastMidnight : profile.dates.nanoseconds, anotherType);
        if (profile.dates.hasZone && type != reading.type)
            reading.respelling = ColumnReading::Respelling::Timestamp;
    }
    if (type != reading.type || (profile.codes && type != "VARCHAR"))
        reading.castFrom = "VARCHAR";
    reading.type = type;
    return reading;
}

QString selectTyped(const ReadTask& task, const QString& rows, const std::vector<ColumnToSelect>& columns,
                    const std::function<Location(qint64)>& locate)
{
    QStringList values;
    for (const auto& [name, source, reading] : columns) {
        if (!reading.castFrom.isEmpty()) {
            checkValuesFit(task, rows, source,
                           phrase("{0} is not null and try_cast({0} as {1}) is null", source, reading.type),
                           {name, reading.type}, locate);
        }
        values << phrase("{}{} as {}", source, reading.castFrom.isEmpty() ? "" : "::" + reading.type, quotedName(name));
    }
    return phrase("select {} from {}", values.join(", "), rows);
}

} // namespace penstock
