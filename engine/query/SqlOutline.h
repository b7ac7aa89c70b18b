#pragma once

#include "engine/query/Duck.h"

namespace penstock {

/// A name in SQL, as it was spelled, and the line it stands on, counted from 1 within that SQL.
struct SqlName {
    QString qualifier; ///< `events` in `events.purchaseEvents`; empty if there is none.
    QString name;
    int line = 1;
};

/// What a query refers to, found by parsing alone.
struct SqlOutline {
    std::vector<SqlName> tables; ///< Without the names that its own WITH clauses define.
    std::vector<SqlName> tableFunctions;
    std::vector<SqlName> parameters;
    std::vector<SqlName> outerColumns; ///< `a.b` references outside any subquery, such as `Parser.records_out`.
    bool listsTables = false; ///< By SHOW TABLES or the like.
};

/// SQL that does not parse, or is not one query.
struct SqlSyntaxError : Invalid {
    SqlSyntaxError(int lineInSql, const QString& message)
        : Invalid(message)
        , line(lineInSql)
    {
    }

    int line;
};

/// Throws SqlSyntaxError unless `query` is exactly one SELECT.
SqlOutline outlineSql(DuckConnection& connection, const QString& query);

/// A user's query or expression in parentheses, whatever `;` or comment it ends in. Its lines keep their numbers.
QString subquery(const QString& sql);

} // namespace penstock
