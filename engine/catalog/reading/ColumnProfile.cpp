#include "engine/catalog/reading/ColumnProfile.h"

namespace penstock {
namespace {

bool isAnyOf(std::string_view text, std::initializer_list<std::string_view> lowerCaseWords)
{
    const auto sameLetter = [](char letter, char lower) { return letter == lower || letter + ('a' - 'A') == lower; };
    return std::ranges::any_of(lowerCaseWords,
                               [&](std::string_view word) { return std::ranges::equal(text, word, sameLetter); });
}

bool startsWithLetter(std::string_view text)
{
    return !text.empty() && text[0] >= 'A' && text[0] <= 'z';
}

} // namespace

void Tally::add(const Tally& later)
{
    if (count == 0)
        *this = later;
    else
        count += later.count;
}

void Tally::refuse(const QString& column, const QString& problem) const
{
    throw Invalid(file->locate(offset), phrase("The column {} has {}, {}", column, shownValue(first), problem));
}

void NumberProfile::add(const NumberSpelling& number, const FoundValue& value, char decimalSign)
{
    wholeDigits = std::max(wholeDigits, number.wholeDigits);
    scale = std::max(scale, number.scale);
    if (number.neededScale > neededScale) {
        neededScale = number.neededScale;
        finest = {};
        finest.add(value);
    }
    hasFraction |= number.hasFraction;
    hasExponent |= number.hasExponent;
    isPlain &= number.isPlain;
    if (fitsDouble && (number.digits > std::numeric_limits<double>::digits10 || number.hasExponent))
        fitsDouble =
            number.isPlain ? survivesAsDouble(value.text) : survivesAsDouble(plainNumber(value.text, decimalSign));
}

void NumberProfile::add(const NumberProfile& later)
{
    misfits.add(later.misfits);
    if (later.neededScale > neededScale)
        finest = later.finest;
    wholeDigits = std::max(wholeDigits, later.wholeDigits);
    scale = std::max(scale, later.scale);
    neededScale = std::max(neededScale, later.neededScale);
    hasFraction |= later.hasFraction;
    hasExponent |= later.hasExponent;
    isPlain &= later.isPlain;
    fitsDouble &= later.fitsDouble;
}

void DateProfile::add(const DateSpelling& date, const FoundValue& value)
{
    all.add(value);
    if (date.dayFirst != date.monthFirst)
        (!date.monthFirst.ok() ? onlyDayFirst : !date.dayFirst.ok() ? onlyMonthFirst : ambiguous).add(value);
    if (date.missesFormat)
        missingFormat.add(value);
    if (date.hasShortYear)
        shortYears.add(value);
    if (date.time != date.utcOffset.value_or(std::chrono::seconds()))
        pastMidnight.add(value);
    if (date.time.count() % 1000 != 0)
        nanoseconds.add(value);
    hasTime |= date.hasTime;
    hasZone |= date.utcOffset.has_value();
    isPlain &= date.isPlain;
}

void DateProfile::add(const DateProfile& later)
{
    using Self = DateProfile;
    for (const auto tally : {&Self::all, &Self::onlyDayFirst, &Self::onlyMonthFirst, &Self::ambiguous,
                             &Self::shortYears, &Self::missingFormat, &Self::pastMidnight, &Self::nanoseconds})
        (this->*tally).add(later.*tally);
    hasTime |= later.hasTime;
    hasZone |= later.hasZone;
    isPlain &= later.isPlain;
}

bool ColumnProfile::addNumber(const FoundValue& value)
{
    constexpr int digitsThatAlwaysFit = std::numeric_limits<qint64>::digits10;
    const auto point = numberSpelling(value.text, '.');
    if (point && point->isPlain && !point->hasFraction && !point->hasExponent) {
        integers.add(value);
        integerDigits = std::max(integerDigits, point->digits);
        if (point->isCode || (point->digits > digitsThatAlwaysFit && !fitsBigint(value.text)))
            codes.add(value);
        return true;
    }
    const auto comma = point && withComma.misfits ? std::nullopt : numberSpelling(value.text, ',');
    if (!point && !comma)
        return false;
    spelled.add(value);
    if (const NumberSpelling& number = point ? *point : *comma; number.isCode)
        (number.hasExponent && !number.hasFraction ? bareExponents : codes).add(value);
    point ? withPoint.add(*point, value, '.') : withPoint.misfits.add(value);
    comma ? withComma.add(*comma, value, ',') : withComma.misfits.add(value);
    return true;
}

void ColumnProfile::add(const FoundValue& value, const std::string& dateFormat, bool isDateExpected)
{
    if (isSurelyText())
        return;
    // Asking first for the kind that the column has had so far saves time.
    if (isDateExpected || (dates.all && dateFormat.empty())) {
        if (const auto date = dateSpelling(value.text, dateFormat))
            return dates.add(*date, value);
    }
    if (!startsWithLetter(value.text) && addNumber(value))
        return;
    if (isAnyOf(value.text, {"true", "false"}))
        booleans.add(value);
    else if (isAnyOf(value.text, {"nan", "inf", "-inf", "infinity", "-infinity"}))
        notFinite.add(value);
    else
        addText(value, dateFormat);
}

void ColumnProfile::addText(const FoundValue& value, const std::string& dateFormat)
{
    if (isSurelyText())
        return;
    if (const auto date = dateSpelling(value.text, dateFormat))
        return dates.add(*date, value);
    words.add(value);
    if (isAnyOf(value.text, {"n/a", "na", "null", "none", "nil", "-", "\\n", "#n/a", "#div/0!", "#value!", "#ref!"}))
        gaps.add(value);
}

void ColumnProfile::add(const ColumnProfile& later)
{
    using Self = ColumnProfile;
    for (const auto tally : {&Self::integers, &Self::spelled, &Self::codes, &Self::bareExponents, &Self::notFinite,
                             &Self::booleans, &Self::words, &Self::gaps})
        (this->*tally).add(later.*tally);
    integerDigits = std::max(integerDigits, later.integerDigits);
    withPoint.add(later.withPoint);
    withComma.add(later.withComma);
    dates.add(later.dates);
}

} // namespace penstock
