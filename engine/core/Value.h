#pragma once

#include <QString>

#include <map>
#include <optional>

namespace penstock {

/// A typed value for a `$name` in SQL, kept as text so that no digit is lost.
struct Value {
    enum class Type { Text, Integer, Decimal, Boolean, Date, Timestamp };

    Type type = Type::Text;
    /// Nothing for NULL. Else like "-12", "0.80", "true", "2026-03-04" or, in UTC, "2026-03-04T14:00:00.000Z".
    std::optional<QString> text;

    bool operator==(const Value&) const = default;
};

using Parameters = std::map<QString, Value>;

/// Parameters as users give them: KEY=VALUE.
using RuntimeConfig = std::map<QString, QString>;

} // namespace penstock
