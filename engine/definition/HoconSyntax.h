#pragma once

#include "engine/definition/Hocon.h"

#include <map>
#include <memory>
#include <variant>

namespace penstock::hocon {

constexpr int maxNesting = 100;

struct Expression;
using ExpressionPtr = std::shared_ptr<const Expression>;
using Expressions = std::vector<ExpressionPtr>;

struct Scalar {
    HoconValue::Kind kind = HoconValue::Kind::Text;
    QString text;
    bool isGap = false; ///< Unquoted space within a concatenation, which counts only between texts.
};

struct Array {
    Expressions items;
};

struct Object {
    std::map<QString, Expressions> fields; ///< Every definition of each key, oldest first.
};

struct Substitution {
    QStringList path;
    QStringList includedAt; ///< The object that included its file, where the path is tried first.
    bool optional = false;
};

struct Concatenation {
    Expressions pieces;
};

/// A value as it is written.
struct Expression {
    std::variant<Scalar, Array, Object, Substitution, Concatenation> form;
    Location where;
};

/// A file, with the files that it includes. Throws Invalid.
ExpressionPtr parseFile(const QString& path);

} // namespace penstock::hocon
