#include "engine/catalog/Widening.h"

#include "engine/core/Text.h"
#include "engine/query/SqlType.h"

#include <QRegularExpression>

namespace penstock {
namespace {

constexpr int widestDecimal = 38;

/// The digits that an exact type has on each side of the point.
struct Digits {
    int whole = 0;
    int fraction = 0;
};

std::optional<Digits> digitsOf(const QString& type)
{
    static const std::map<QString, int> integers{{"TINYINT", 3},  {"UTINYINT", 3},  {"SMALLINT", 5}, {"USMALLINT", 5},
                                                 {"INTEGER", 10}, {"UINTEGER", 10}, {"BIGINT", 19},  {"UBIGINT", 20},
                                                 {"HUGEINT", 38}, {"UHUGEINT", 38}};
    static const QRegularExpression decimal(R"(\ADECIMAL\((\d+),(\d+)\)\z)");
    if (const auto found = integers.find(type); found != integers.end())
        return Digits{found->second, 0};
    if (const auto match = decimal.match(type); match.hasMatch())
        return Digits{match.captured(1).toInt() - match.captured(2).toInt(), match.captured(2).toInt()};
    return std::nullopt;
}

/// From narrow to wide.
const QStringList& timeTypes()
{
    static const QStringList types{"DATE",      "TIMESTAMP_S",  "TIMESTAMP_MS",
                                   "TIMESTAMP", "TIMESTAMP_NS", "TIMESTAMP WITH TIME ZONE"};
    return types;
}

QString widerExactType(const QString& first, const QString& second)
{
    const Digits one = *digitsOf(first);
    const Digits other = *digitsOf(second);
    const int whole = std::max(one.whole, other.whole);
    if (first.startsWith("DECIMAL") || second.startsWith("DECIMAL")) {
        const int fraction = std::max(one.fraction, other.fraction);
        return phrase("DECIMAL({},{})", std::min(widestDecimal, whole + fraction), fraction);
    }
    if (first.startsWith('U') == second.startsWith('U'))
        return one.whole > other.whole ? first : second;
    return whole <= digitsOf("BIGINT")->whole ? "BIGINT" : "HUGEINT";
}

std::optional<QString> widerPlainType(const QString& first, const QString& second)
{
    const auto both = [&](auto is) { return is(first) && is(second); };
    if (first == second)
        return first;
    if (both(digitsOf))
        return widerExactType(first, second);
    if (both([](const QString& type) { return isFloating(type) || digitsOf(type); }))
        return "DOUBLE";
    if (both(isDateOrTimestamp))
        return timeTypes().indexOf(first) > timeTypes().indexOf(second) ? first : second;
    if (both([](const QString& type) { return type == "VARCHAR" || type == "UUID" || type.startsWith("ENUM("); }))
        return "VARCHAR";
    return std::nullopt;
}

/// Widens `type` in place. A struct takes on the fields that it lacks.
bool widen(SqlType& type, const SqlType& other)
{
    if (type.shape != other.shape)
        return false;
    if (type.shape == SqlType::Shape::Plain) {
        const auto wider = widerPlainType(type.spelling, other.spelling);
        type.spelling = wider.value_or("");
        return wider.has_value();
    }
    if (type.spelling != other.spelling)
        type.spelling = "[]";
    for (size_t index = 0; index < other.parts.size(); ++index) {
        const SqlType& part = other.parts[index];
        const auto sameField = [&](const SqlType& own) {
            return own.field.compare(part.field, Qt::CaseInsensitive) == 0;
        };
        const auto own = type.shape == SqlType::Shape::Struct ? std::ranges::find_if(type.parts, sameField)
                                                              : type.parts.begin() + static_cast<std::ptrdiff_t>(index);
        if (own == type.parts.end())
            type.parts.push_back(part);
        else if (!widen(*own, part))
            return false;
    }
    return true;
}

} // namespace

std::optional<QString> widerType(const QString& first, const QString& second)
{
    SqlType type = SqlType::parse(first);
    return widen(type, SqlType::parse(second)) ? std::optional(type.text()) : std::nullopt;
}

std::optional<int> scaleOf(const QString& type)
{
    const auto digits = digitsOf(type);
    return digits ? std::optional(digits->fraction) : std::nullopt;
}

bool isFloating(const QString& type)
{
    return type == "FLOAT" || type == "DOUBLE";
}

bool isDateOrTimestamp(const QString& type)
{
    return timeTypes().contains(type);
}

QString typeForSums(const QString& type)
{
    const auto digits = digitsOf(type);
    if (!digits)
        return isFloating(type) ? "DOUBLE" : type;
    return type.startsWith("DECIMAL") ? phrase("DECIMAL({},{})", widestDecimal, digits->fraction)
                                      : *widerPlainType(type, "BIGINT");
}

QString changesAs(const QString& value, const QString& from, const QString& to)
{
    return phrase("try_cast(try_cast({0} as {1}) as {2}) is distinct from {0}", value, to, from);
}

} // namespace penstock
