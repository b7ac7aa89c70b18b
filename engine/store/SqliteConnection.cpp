#include "engine/store/SqliteConnection.h"

#include "engine/core/Error.h"

#include <sqlite3.h>

namespace penstock {

void throwSqliteError(sqlite3* connection)
{
    const char* file = sqlite3_db_filename(connection, "main");
    const QString name = QString::fromUtf8(file ? file : "penstock.db");
    switch (sqlite3_errcode(connection)) {
    case SQLITE_FULL:
        throw Failed(phrase("Cannot write {}: the disk is full. Free some space and try again.", name));
    case SQLITE_READONLY:
    case SQLITE_CANTOPEN:
        throw Failed(phrase(
            "Cannot open {} for writing. The workspace must be yours, and on a disk that can be written.", name));
    case SQLITE_IOERR:
        throw Failed(phrase("Cannot use {}: {}. The disk may be full or failing.", name,
                            std::generic_category().message(sqlite3_system_errno(connection))));
    case SQLITE_CORRUPT:
    case SQLITE_NOTADB:
        throw Failed(phrase("{} is damaged, or is not a Penstock database. Restore it from a backup.", name));
    default:
        throw Failed(phrase("Cannot use {}: {}.", name, sqlite3_errmsg(connection)));
    }
}

void SqliteConnection::Close::operator()(sqlite3* connection) const
{
    sqlite3_close(connection);
}

void SqliteConnection::Close::operator()(sqlite3_stmt* statement) const
{
    sqlite3_finalize(statement);
}

SqliteConnection::SqliteConnection(const QString& file)
{
    sqlite3* opened = nullptr;
    const int status = sqlite3_open_v2(file.toUtf8(), &opened, SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX, nullptr);
    m_connection.reset(opened);
    if (status != SQLITE_OK)
        throwSqliteError(opened);
    sqlite3_busy_timeout(opened, 30'000);
    runScript("pragma synchronous = full; pragma foreign_keys = on");
}

void SqliteConnection::runScript(const char* sql)
{
    if (sqlite3_exec(m_connection.get(), sql, nullptr, nullptr, nullptr) != SQLITE_OK)
        throwSqliteError(m_connection.get());
}

sqlite3_stmt* SqliteConnection::prepare(const QString& sql)
{
    for (auto [known, end] = m_statements.equal_range(sql); known != end; ++known) {
        if (!sqlite3_stmt_busy(known->second.get()))
            return known->second.get();
    }
    sqlite3_stmt* prepared = nullptr;
    if (sqlite3_prepare_v2(m_connection.get(), sql.toUtf8(), -1, &prepared, nullptr) != SQLITE_OK)
        throwSqliteError(m_connection.get());
    m_statements.emplace(sql, prepared);
    return prepared;
}

void SqliteConnection::rollBack() noexcept
{
    if (!sqlite3_get_autocommit(m_connection.get()))
        sqlite3_exec(m_connection.get(), "rollback", nullptr, nullptr, nullptr);
}

qint64 SqliteConnection::changedRows() const
{
    return sqlite3_changes(m_connection.get());
}

} // namespace penstock
