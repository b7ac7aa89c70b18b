#include "engine/definition/Parameters.h"

#include "engine/core/Timetable.h"

#include "engine/definition/Workflow.h"

#include <QRegularExpression>
#include <QSet>

namespace penstock {
namespace {

/// The most that SQL's DECIMAL holds.
constexpr int maxDecimalDigits = 38;

std::optional<QString> integerText(const QString& text)
{
    bool fits = false;
    const qint64 number = text.toLongLong(&fits);
    return fits ? std::optional(QString::number(number)) : std::nullopt;
}

std::optional<QString> decimalText(const QString& text)
{
    static const QRegularExpression decimal(R"(\A(?:\+|(-))?(?=\.?[0-9])0*+([0-9]*)(\.[0-9]+)?\z)");
    const auto parts = decimal.match(text);
    const QString whole = parts.captured(2).isEmpty() ? "0" : parts.captured(2);
    if (!parts.hasMatch() || whole.size() + parts.captured(3).mid(1).size() > maxDecimalDigits)
        return std::nullopt;
    return parts.captured(1) + whole + parts.captured(3);
}

std::optional<QString> booleanText(const QString& text)
{
    const QString lower = text.toLower();
    return lower == "true" || lower == "false" ? std::optional(lower) : std::nullopt;
}

std::optional<QString> dateText(const QString& text)
{
    return QDate::fromString(text, "yyyy-MM-dd").isValid() ? std::optional(text) : std::nullopt;
}

/// A time with no zone is in UTC, as it is in the job's SQL.
std::optional<QString> timestampText(const QString& text)
{
    static const QRegularExpression timestamp(
        R"(\A(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d(?::\d\d(?:\.\d{1,3})?)?)(Z|[+-]\d\d(?::?\d\d)?)?)?\z)");
    const auto parts = timestamp.match(text);
    const auto partOr = [&](int index, const QString& otherwise) {
        return parts.captured(index).isEmpty() ? otherwise : parts.captured(index);
    };
    const auto time = QDateTime::fromString(parts.captured(1) + 'T' + partOr(2, "00:00") + partOr(3, "Z"), Qt::ISODate);
    return time.isValid() ? std::optional(isoText(toTime(time))) : std::nullopt;
}

Value typedValue(const QString& name, Value::Type type, const QString& text)
{
    const auto require = [&](const std::optional<QString>& canonical, const QString& wanted) {
        if (!canonical)
            throw Invalid(phrase("The parameter {} must be {}, not \"{}\".", name, wanted, text));
        return Value{type, canonical};
    };
    switch (type) {
    case Value::Type::Integer:
        return require(integerText(text), "a whole number of 64 bits, such as 12");
    case Value::Type::Decimal:
        return require(decimalText(text), phrase("a number of up to {} digits, such as 0.8", maxDecimalDigits));
    case Value::Type::Boolean:
        return require(booleanText(text), "true or false");
    case Value::Type::Date:
        return require(dateText(text), "a date, such as 2026-03-04");
    case Value::Type::Timestamp:
        return require(timestampText(text), "a time, such as 2026-03-04T14:00:00.000Z");
    case Value::Type::Text:
        break;
    }
    return {type, text};
}

/// Digits with a leading zero or plus, such as a postcode or a telephone number, stay text.
Value::Type typeOfPlain(const QString& text)
{
    static const QRegularExpression integer(R"(\A-?(0|[1-9][0-9]*)\z)");
    static const QRegularExpression decimal(R"(\A[-+]?(0|[1-9][0-9]*)?\.[0-9]+\z)");
    static const QRegularExpression exponent(R"(\A[-+]?[0-9]*\.?[0-9]+[eE][-+]?[0-9]+\z)");
    static const QRegularExpression date(R"(\A\d{4}-\d\d-\d\d\z)");
    static const QRegularExpression timestamp(R"(\A\d{4}-\d\d-\d\d[T ]\d\d:\d\d)");
    if (text.contains(integer))
        return integerText(text) ? Value::Type::Integer : Value::Type::Decimal;
    if (text.contains(decimal))
        return Value::Type::Decimal;
    if (text.contains(exponent))
        throw Invalid(phrase("Write the number {} without an exponent, or put it in quotes to make it text.", text));
    if (text.contains(date))
        return Value::Type::Date;
    if (text.contains(timestamp))
        return Value::Type::Timestamp;
    return booleanText(text) ? Value::Type::Boolean : Value::Type::Text;
}

} // namespace

Parameters readParameters(const YamlValue& mapping)
{
    static const QRegularExpression validName(R"(\A[A-Za-z_][A-Za-z0-9_]*\z)");
    const QStringList builtIn = parameterNames(builtInParameters({}, {}));
    Parameters parameters;
    QSet<QString> taken;
    for (const YamlValue& entry : mapping.entries()) {
        const QString& name = entry.key();
        if (!name.contains(validName)) {
            entry.refuse(phrase(
                "\"{}\" is not a valid parameter name. Use A to Z, digits and _, and start with a letter.", name));
        }
        if (builtIn.contains(name, Qt::CaseInsensitive))
            entry.refuse(phrase("The parameter {} is built in. Choose another name.", name));
        if (taken.contains(name.toLower()))
            entry.refuse(phrase("The parameter {} differs from another only in letter case, which SQL ignores.", name));
        if (entry.isNull())
            entry.refuse(phrase("The parameter {} needs a default, which gives its type. Empty text is ''.", name));
        taken.insert(name.toLower());
        parameters[name] = entry.convert([&](const QString& text) {
            return typedValue(name, entry.isPlain() ? typeOfPlain(text) : Value::Type::Text, text);
        });
    }
    return parameters;
}

QStringList parameterNames(const Parameters& parameters)
{
    QStringList names;
    for (const auto& [name, value] : parameters)
        names << name;
    return names;
}

Parameters bindParameters(const Workflow& workflow, const RuntimeConfig& overrides)
{
    Parameters parameters = workflow.parameters;
    for (const auto& [name, text] : overrides) {
        const auto found = parameters.find(name);
        if (found == parameters.end()) {
            const QStringList names = parameterNames(parameters);
            throw Invalid(phrase("The workflow {} has no parameter \"{}\".{} It has {}.", workflow.name, name,
                                 didYouMean(name, names), names.isEmpty() ? "none" : listed(names)));
        }
        found->second = typedValue(name, found->second.type, text);
    }
    return parameters;
}

Parameters builtInParameters(const Tick& tick, std::optional<Time> lastSuccessTime)
{
    const auto timestamp = [](std::optional<Time> time) {
        return Value{Value::Type::Timestamp, time ? std::optional(isoText(*time)) : std::nullopt};
    };
    const QDateTime local = toLocal(tick.time);
    const QDate date = (tick.timezone.isEmpty() ? local : local.toTimeZone(zoneNamed(tick.timezone))).date();
    return {{"scheduledTime", timestamp(tick.time)},
            {"scheduledDate", {Value::Type::Date, date.toString(Qt::ISODate)}},
            {"previousScheduledTime", timestamp(tick.previous)},
            {"lastSuccessTime", timestamp(lastSuccessTime)}};
}

} // namespace penstock
