#include "engine/core/Error.h"
#include "engine/query/DuckHandles.h"

#include <QDateTime>
#include <QRegularExpression>

namespace penstock {
namespace {

using OwnedValue = Owned<duckdb_value, duckdb_destroy_value>;

/// Typed as the same digits written in SQL would be, so that a parameter fits wherever a literal does.
duckdb_value numberValue(const QString& text)
{
    static const QRegularExpression pattern(R"(\A([+-]?)(?=\.?\d)0*(\d*)(?:\.(\d*))?\z)");
    const auto parts = pattern.match(text);
    const QString digits = parts.captured(2) + parts.captured(3);
    if (!parts.hasMatch() || digits.size() > 38)
        throw Failed(phrase("\"{}\" is not a number of at most 38 digits.", text));
    __int128 number = 0;
    for (const QChar digit : digits)
        number = number * 10 + digit.digitValue();
    if (parts.captured(1) == "-")
        number = -number;
    const duckdb_hugeint wide{static_cast<uint64_t>(number), static_cast<int64_t>(number >> 64)};
    if (const auto scale = static_cast<uint8_t>(parts.capturedLength(3)))
        return duckdb_create_decimal({static_cast<uint8_t>(digits.size()), scale, wide});
    if (number == static_cast<int32_t>(number))
        return duckdb_create_int32(static_cast<int32_t>(number));
    if (number == static_cast<int64_t>(number))
        return duckdb_create_int64(static_cast<int64_t>(number));
    return duckdb_create_hugeint(wide);
}

/// The C API makes a NULL of a given type only as an item of a list.
duckdb_value typedNull(Value::Type type)
{
    constexpr std::array types{DUCKDB_TYPE_VARCHAR, DUCKDB_TYPE_INTEGER, DUCKDB_TYPE_DECIMAL,
                               DUCKDB_TYPE_BOOLEAN, DUCKDB_TYPE_DATE,    DUCKDB_TYPE_TIMESTAMP};
    const Owned<duckdb_logical_type, duckdb_destroy_logical_type> itemType(
        type == Value::Type::Decimal ? duckdb_create_decimal_type(18, 3)
                                     : duckdb_create_logical_type(types.at(static_cast<size_t>(type))));
    OwnedValue item(duckdb_create_null_value());
    const OwnedValue list(duckdb_create_list_value(itemType.get(), item.address(), 1));
    return duckdb_get_list_child(list.get(), 0);
}

duckdb_value toDuck(const Value& value)
{
    if (!value.text)
        return typedNull(value.type);
    const QString& text = *value.text;
    switch (value.type) {
    case Value::Type::Text: {
        const QByteArray bytes = text.toUtf8();
        return duckdb_create_varchar_length(bytes.constData(), bytes.size());
    }
    case Value::Type::Integer:
    case Value::Type::Decimal:
        return numberValue(text);
    case Value::Type::Boolean:
        return duckdb_create_bool(text == "true");
    case Value::Type::Date:
        if (const QDate date = QDate::fromString(text, Qt::ISODate); date.isValid())
            return duckdb_create_date({static_cast<int32_t>(QDate(1970, 1, 1).daysTo(date))});
        break;
    case Value::Type::Timestamp:
        if (const QDateTime time = QDateTime::fromString(text, Qt::ISODateWithMs); time.isValid())
            return duckdb_create_timestamp({time.toMSecsSinceEpoch() * 1000});
        break;
    }
    throw Failed(phrase("\"{}\" is not a date or time in ISO 8601.", text));
}

template <typename Number>
QString numberAt(void* data, idx_t row)
{
    return QString::number(static_cast<Number*>(data)[row]);
}

} // namespace

void bindValues(duckdb_prepared_statement statement, const Parameters& parameters)
{
    for (idx_t index = 1; index <= duckdb_nparams(statement); ++index) {
        const std::unique_ptr<char, decltype(&duckdb_free)> rawName(
            const_cast<char*>(duckdb_parameter_name(statement, index)), duckdb_free);
        const QString name = QString::fromUtf8(rawName.get());
        const auto found = std::ranges::find_if(
            parameters, [&](const auto& entry) { return entry.first.compare(name, Qt::CaseInsensitive) == 0; });
        if (found == parameters.end())
            throw Failed(phrase("There is no parameter ${}.", name));
        const OwnedValue value(toDuck(found->second));
        if (!value.get() || duckdb_bind_value(statement, index, value.get()) == DuckDBError)
            throw Failed(phrase("The value of ${} cannot be used in SQL.", name));
    }
}

std::optional<QString> cellText(duckdb_vector column, duckdb_type type, idx_t row)
{
    if (!duckdb_validity_row_is_valid(duckdb_vector_get_validity(column), row))
        return std::nullopt;
    void* data = duckdb_vector_get_data(column);
    switch (type) {
    case DUCKDB_TYPE_VARCHAR: {
        duckdb_string_t* text = static_cast<duckdb_string_t*>(data) + row;
        return QString::fromUtf8(duckdb_string_t_data(text), duckdb_string_t_length(*text));
    }
    case DUCKDB_TYPE_BOOLEAN:
        return static_cast<bool*>(data)[row] ? "true" : "false";
    case DUCKDB_TYPE_TINYINT:
        return numberAt<int8_t>(data, row);
    case DUCKDB_TYPE_SMALLINT:
        return numberAt<int16_t>(data, row);
    case DUCKDB_TYPE_INTEGER:
        return numberAt<int32_t>(data, row);
    case DUCKDB_TYPE_BIGINT:
        return numberAt<int64_t>(data, row);
    case DUCKDB_TYPE_UTINYINT:
        return numberAt<uint8_t>(data, row);
    case DUCKDB_TYPE_USMALLINT:
        return numberAt<uint16_t>(data, row);
    case DUCKDB_TYPE_UINTEGER:
        return numberAt<uint32_t>(data, row);
    case DUCKDB_TYPE_UBIGINT:
        return numberAt<uint64_t>(data, row);
    case DUCKDB_TYPE_HUGEINT: {
        const duckdb_hugeint wide = static_cast<duckdb_hugeint*>(data)[row];
        return phrase("{}", static_cast<__int128>(wide.upper) << 64 | wide.lower);
    }
    default:
        throw Failed("A column of the result is not text, whole numbers or booleans.");
    }
}

} // namespace penstock
