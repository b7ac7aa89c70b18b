#include "engine/catalog/reading/NumberSpelling.h"

#include <array>
#include <charconv>

namespace penstock {
namespace {

constexpr std::string_view typographicMinus = "\u2212";

int takeDigits(std::string_view& text)
{
    const char* end = text.data();
    for (const char* last = end + text.size(); end != last && isDigit(*end);)
        ++end;
    const auto count = end - text.data();
    text.remove_prefix(count);
    return static_cast<int>(count);
}

/// The sign between groups of digits that `text` starts with, if any.
std::string_view groupSignAt(std::string_view text, char decimalSign)
{
    for (const std::string_view sign : {decimalSign == '.' ? "," : ".", "\u00a0", "\u202f", "'", "\u2019", " "}) {
        if (text.starts_with(sign))
            return sign;
    }
    return {};
}

/// Takes the groups of three digits that follow the first ones.
bool takeGroups(std::string_view& text, char decimalSign, NumberSpelling& number)
{
    const std::string_view sign = groupSignAt(text, decimalSign);
    if (sign.empty())
        return true;
    while (text.starts_with(sign)) {
        text.remove_prefix(sign.size());
        if (takeDigits(text) != 3)
            return false;
        number.wholeDigits += 3;
    }
    number.isPlain = false;
    // With plain spaces and no fraction it is as likely a telephone number.
    return sign != " " || text.starts_with(decimalSign);
}

bool takeExponent(std::string_view text, NumberSpelling& number)
{
    if (text.size() < 2 || (text[0] != 'e' && text[0] != 'E'))
        return false;
    const bool isSigned = text[1] == '+' || text[1] == '-';
    const std::string_view digits = text.substr(isSigned ? 2 : 1);
    unsigned size = 0;
    const auto [end, error] = std::from_chars(digits.begin(), digits.end(), size);
    if (error != std::errc() || end != digits.end() || digits.size() > 3)
        return false;
    const int exponent = text[1] == '-' ? -static_cast<int>(size) : static_cast<int>(size);
    number.wholeDigits = std::max(0, number.wholeDigits + exponent);
    number.scale = std::max(0, number.scale - exponent);
    number.neededScale = std::max(0, number.neededScale - exponent);
    number.hasExponent = true;
    number.isCode |= !isSigned && !number.hasFraction;
    return true;
}

/// Without the zeros at either end.
std::string significantDigits(std::string_view number)
{
    std::string digits;
    for (const char letter : number) {
        if (letter == 'e' || letter == 'E')
            break;
        if (isDigit(letter) && (letter != '0' || !digits.empty()))
            digits += letter;
    }
    return digits.erase(digits.find_last_not_of('0') + 1);
}

} // namespace

std::optional<NumberSpelling> numberSpelling(std::string_view text, char decimalSign)
{
    constexpr int shortestTelephoneNumber = 7;
    NumberSpelling number;
    const bool hasPlus = text.starts_with('+');
    if (hasPlus || text.starts_with('-')) {
        text.remove_prefix(1);
    } else if (text.starts_with(typographicMinus)) {
        text.remove_prefix(typographicMinus.size());
        number.isPlain = false;
    }
    const bool startsWithZero = text.starts_with('0');
    number.wholeDigits = takeDigits(text);
    number.isCode = startsWithZero && number.wholeDigits > 1;
    if (!text.empty() && text[0] != decimalSign && !startsWithZero && number.wholeDigits >= 1 && number.wholeDigits <= 3
        && !takeGroups(text, decimalSign, number))
        return std::nullopt;
    if (text.starts_with(decimalSign)) {
        text.remove_prefix(1);
        const std::string_view fraction = text;
        number.scale = takeDigits(text);
        if (number.scale == 0)
            return std::nullopt;
        number.neededScale = static_cast<int>(fraction.find_last_not_of('0', number.scale - 1) + 1);
        number.hasFraction = true;
        number.isPlain &= decimalSign == '.';
    }
    number.digits = number.wholeDigits + number.scale;
    number.isCode |= hasPlus && !number.hasFraction && number.digits >= shortestTelephoneNumber;
    if (number.digits == 0 || (!text.empty() && !takeExponent(text, number)))
        return std::nullopt;
    return number;
}

std::string plainNumber(std::string_view text, char decimalSign)
{
    if (!numberSpelling(text, decimalSign))
        return std::string(text);
    std::string plain = text.starts_with(typographicMinus) ? "-" : "";
    for (const char letter : text) {
        if (letter == decimalSign)
            plain += '.';
        else if (isDigit(letter) || std::string_view("-eE").find(letter) != std::string_view::npos)
            plain += letter;
    }
    return plain;
}

bool survivesAsDouble(std::string_view plain)
{
    plain.remove_prefix(plain.starts_with('+'));
    double value = 0;
    if (std::from_chars(plain.begin(), plain.end(), value).ec != std::errc())
        return false;
    std::array<char, 64> text{};
    const char* end = std::to_chars(text.begin(), text.end(), value).ptr;
    if (std::string_view(text.data(), end) == plain)
        return true;
    // Programs write a double in the fewest digits that tell it apart, or in some fixed number of them.
    const std::string digits = significantDigits(plain);
    if (digits == significantDigits({text.data(), end}))
        return true;
    const auto fixed = std::to_chars(text.begin(), text.end(), value, std::chars_format::scientific,
                                     static_cast<int>(digits.size()) - 1);
    return fixed.ec == std::errc() && digits == significantDigits({text.data(), fixed.ptr});
}

bool fitsBigint(std::string_view plain)
{
    int64_t value = 0;
    return std::from_chars(plain.begin(), plain.end(), value).ec == std::errc();
}

} // namespace penstock
