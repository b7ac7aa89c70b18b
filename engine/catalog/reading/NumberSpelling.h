#pragma once

#include <optional>
#include <string>

namespace penstock {

/// How a number is written.
struct NumberSpelling {
    int wholeDigits = 0; ///< Before the decimal sign and after it, as they would be without an exponent.
    int scale = 0;
    int neededScale = 0; ///< Without the zeros at the end.
    int digits = 0; ///< As written, on both sides.
    bool hasFraction = false;
    bool hasExponent = false;
    bool isPlain = true; ///< SQL reads it as it stands.
    bool isCode = false; ///< Like 00501, 0E8 or +4930123456: as a number it would lose something.
};

/// Takes signs, exponents, and groups of three digits that the other of `.` and `,` or a no-break space sets apart.
std::optional<NumberSpelling> numberSpelling(std::string_view text, char decimalSign);

/// A number as SQL reads it.
std::string plainNumber(std::string_view text, char decimalSign);

/// Whether a DOUBLE gives back the digits of a plain number.
bool survivesAsDouble(std::string_view plain);

/// Whether a plain whole number is within the range of BIGINT.
bool fitsBigint(std::string_view plain);

constexpr bool isDigit(char letter)
{
    return letter >= '0' && letter <= '9';
}

} // namespace penstock
