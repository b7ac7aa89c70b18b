#pragma once

#include "engine/core/Hrn.h"
#include "engine/core/Time.h"
#include "engine/core/Words.h"

#include <variant>
#include <vector>

struct sqlite3_stmt;

namespace penstock {

/// A value as SQLite holds it. IDs and enums are stored as their text, times as milliseconds since 1970.
struct Cell {
    std::variant<std::monostate, qint64, QString> value;

    template <typename T>
    Cell(const T& from)
    {
        if constexpr (requires { from.has_value(); })
            value = from ? Cell(*from).value : std::monostate();
        else if constexpr (std::is_same_v<T, Time>)
            value = qint64(from.time_since_epoch().count());
        else if constexpr (std::is_integral_v<T>)
            value = qint64(from);
        else if constexpr (Worded<T>)
            value = word(from);
        else if constexpr (requires { from.text(); })
            value = from.text();
        else if constexpr (!std::is_same_v<T, std::nullopt_t>)
            value = QString(from);
    }
};
using Cells = std::vector<Cell>;

/// The rows of a running SQL statement.
class Statement {
public:
    /// Borrows a prepared statement, and resets it at the end.
    Statement(sqlite3_stmt* prepared, const Cells& values);
    ~Statement();
    Q_DISABLE_COPY_MOVE(Statement)

    /// Moves to the next row, if there is one.
    bool next();

    /// The next column of this row, as any type that a Cell takes.
    template <typename T>
    T take()
    {
        if constexpr (requires(T optional) { optional.has_value(); })
            return skipNull() ? T() : T(take<typename T::value_type>());
        else if constexpr (std::is_same_v<T, Time>)
            return Time(Duration(takeInteger()));
        else if constexpr (std::is_integral_v<T>)
            return static_cast<T>(takeInteger());
        else if constexpr (Worded<T>)
            return fromWord<T>(takeText());
        else
            return T(takeText());
    }

    /// Fills the fields from the next columns of this row.
    template <typename... Fields>
    void read(Fields&... fields)
    {
        ((fields = take<Fields>()), ...);
    }

private:
    bool skipNull();
    qint64 takeInteger();
    QString takeText();

    sqlite3_stmt* m_prepared;
    int m_column = 0;
};

} // namespace penstock
