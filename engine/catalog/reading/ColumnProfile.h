#pragma once

#include "engine/catalog/reading/DateSpelling.h"
#include "engine/catalog/reading/NumberSpelling.h"
#include "engine/catalog/reading/TextFile.h"

namespace penstock {

/// A value, and the row that it stands in.
struct FoundValue {
    std::string_view text;
    const TextFile* file = nullptr;
    qint64 offset = 0;
};

/// The texts that stand for NULL.
class NullTexts {
public:
    explicit NullTexts(const ReadSettings& settings)
    {
        for (const QString& text : settings.nullText)
            m_texts.push_back(text.toStdString());
    }

    bool contains(std::string_view value) const
    {
        return !m_texts.empty() && std::ranges::find(m_texts, value) != m_texts.end();
    }

private:
    std::vector<std::string> m_texts;
};

/// How many values are of some kind, and the first of them for a message.
struct Tally {
    qint64 count = 0;
    std::string first;
    const TextFile* file = nullptr;
    qint64 offset = 0;

    void add(const FoundValue& value)
    {
        if (count++ == 0)
            *this = {1, std::string(value.text.substr(0, 256)), value.file, value.offset};
    }
    void add(const Tally& later);
    explicit operator bool() const { return count > 0; }
    /// Throws Invalid: "FILE, line N: The column NAME has "VALUE", PROBLEM".
    [[noreturn]] void refuse(const QString& column, const QString& problem) const;
};

/// A column's numbers, as they are with one of the two decimal signs.
struct NumberProfile {
    Tally misfits; ///< Numbers only with the other sign.
    Tally finest; ///< The value with the largest `neededScale`.
    int wholeDigits = 0;
    int scale = 0;
    int neededScale = 0;
    bool hasFraction = false;
    bool hasExponent = false;
    bool isPlain = true;
    bool fitsDouble = true;

    void add(const NumberSpelling& number, const FoundValue& value, char decimalSign);
    void add(const NumberProfile& later);
};

struct DateProfile {
    Tally all;
    Tally onlyDayFirst;
    Tally onlyMonthFirst;
    Tally ambiguous;
    Tally shortYears;
    Tally missingFormat;
    Tally pastMidnight;
    Tally nanoseconds;
    bool hasTime = false;
    bool hasZone = false;
    bool isPlain = true;

    void add(const DateSpelling& date, const FoundValue& value);
    void add(const DateProfile& later);
};

/// What kinds of values a column holds, in memory that does not grow with their number.
struct ColumnProfile {
    Tally integers; ///< Digits alone, which read the same with either decimal sign.
    Tally spelled; ///< All other numbers.
    Tally codes; ///< Among both: what a number would not give back, such as 00501.
    Tally bareExponents; ///< Among the spelled: like 0E8.
    Tally notFinite;
    Tally booleans;
    Tally words;
    Tally gaps; ///< Among the words: those that stand for a missing value, such as n/a.
    int integerDigits = 0;
    NumberProfile withPoint;
    NumberProfile withComma;
    DateProfile dates;

    /// A value of any kind, which is not empty. Digits alone are a date only where one is expected.
    void add(const FoundValue& value, const std::string& dateFormat, bool isDateExpected = false);
    /// A value that its file marks as text, and which may still be a date.
    void addText(const FoundValue& value, const std::string& dateFormat);
    /// Whether it is a number, which is then added.
    bool addNumber(const FoundValue& value);
    void add(const ColumnProfile& later);

    /// With this many words a column is text, and its other values need no look.
    bool isSurelyText() const { return words.count - gaps.count >= 1000; }
    qint64 numbers() const { return integers.count + spelled.count + notFinite.count; }
    qint64 values() const { return numbers() + booleans.count + words.count + dates.all.count; }
};

} // namespace penstock
