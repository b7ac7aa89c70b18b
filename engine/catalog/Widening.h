#pragma once

#include <QString>

#include <optional>

namespace penstock {

/// The type for a column that is to hold values of both types, if they are of one kind, such as numbers. Some values
/// may still not fit it: not every whole number is a DOUBLE.
std::optional<QString> widerType(const QString& first, const QString& second);

/// How many digits after the point a whole or decimal type has; nothing for any other type.
std::optional<int> scaleOf(const QString& type);
bool isFloating(const QString& type);
bool isDateOrTimestamp(const QString& type);

/// The type for a column of `type` whose values are added up.
QString typeForSums(const QString& type);

/// A SQL condition: `value`, of the type `from`, would not be the same as a `to`.
QString changesAs(const QString& value, const QString& from, const QString& to);

} // namespace penstock
