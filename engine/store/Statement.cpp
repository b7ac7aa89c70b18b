#include "engine/store/Statement.h"

#include "engine/store/SqliteConnection.h"

#include <sqlite3.h>

namespace penstock {

Statement::Statement(sqlite3_stmt* prepared, const Cells& values)
    : m_prepared(prepared)
{
    Q_ASSERT(sqlite3_bind_parameter_count(prepared) == std::ssize(values));
    int index = 0;
    for (const Cell& cell : values) {
        ++index;
        if (const auto* number = std::get_if<qint64>(&cell.value)) {
            sqlite3_bind_int64(prepared, index, *number);
        } else if (const auto* text = std::get_if<QString>(&cell.value)) {
            const QByteArray bytes = text->toUtf8();
            sqlite3_bind_text64(prepared, index, bytes.constData(), bytes.size(), SQLITE_TRANSIENT, SQLITE_UTF8);
        } else {
            sqlite3_bind_null(prepared, index);
        }
    }
}

Statement::~Statement()
{
    sqlite3_reset(m_prepared);
}

bool Statement::next()
{
    m_column = 0;
    const int status = sqlite3_step(m_prepared);
    if (status != SQLITE_ROW && status != SQLITE_DONE)
        throwSqliteError(sqlite3_db_handle(m_prepared));
    return status == SQLITE_ROW;
}

bool Statement::skipNull()
{
    const bool isNull = sqlite3_column_type(m_prepared, m_column) == SQLITE_NULL;
    m_column += isNull ? 1 : 0;
    return isNull;
}

qint64 Statement::takeInteger()
{
    return sqlite3_column_int64(m_prepared, m_column++);
}

QString Statement::takeText()
{
    const auto* bytes = reinterpret_cast<const char*>(sqlite3_column_text(m_prepared, m_column));
    return QString::fromUtf8(bytes, sqlite3_column_bytes(m_prepared, m_column++));
}

} // namespace penstock
