#pragma once

#include <QString>

#include <functional>
#include <vector>

namespace penstock {

/// One of DuckDB's types, taken apart so that the plain types inside lists, structs and maps can be reached.
struct SqlType {
    enum class Shape { Plain, List, Struct, Map };

    /// Reads a type as DESCRIBE spells it. Fields without names are called v1, v2 and so on.
    static SqlType parse(const QString& text);
    QString text() const;

    /// The same shape, with each plain type replaced by what `replace` makes of it.
    SqlType withPlainTypes(const std::function<QString(const QString& type)>& replace) const;
    /// SQL for `value`, which is of this type, with each plain value in it replaced by what `convert` makes of it.
    using Converter = std::function<QString(const QString& value, const QString& type)>;
    QString converted(const QString& value, const Converter& convert) const;

    Shape shape = Shape::Plain;
    QString spelling; ///< A plain type's name, or a list's brackets.
    QString field; ///< Its quoted name, within a struct.
    std::vector<SqlType> parts;
};

} // namespace penstock
