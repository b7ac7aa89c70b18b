#pragma once

#include <QString>

#include <map>
#include <memory>

struct sqlite3;
struct sqlite3_stmt;

namespace penstock {

/// One connection to the workspace's database, with the statements that it has prepared. One thread at a time.
class SqliteConnection {
public:
    explicit SqliteConnection(const QString& file);

    /// Runs statements that take no values.
    void runScript(const char* sql);
    /// A prepared statement that is not in use.
    sqlite3_stmt* prepare(const QString& sql);
    /// Ends any open transaction.
    void rollBack() noexcept;
    qint64 changedRows() const;

private:
    struct Close {
        void operator()(sqlite3* connection) const;
        void operator()(sqlite3_stmt* statement) const;
    };

    std::unique_ptr<sqlite3, Close> m_connection;
    std::multimap<QString, std::unique_ptr<sqlite3_stmt, Close>> m_statements;
};

/// Throws Failed with the connection's last error.
[[noreturn]] void throwSqliteError(sqlite3* connection);

} // namespace penstock
