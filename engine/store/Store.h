#pragma once

#include "engine/store/SqliteConnection.h"
#include "engine/store/Statement.h"
#include "engine/store/Workspace.h"
#include "engine/system/FileLock.h"

#include <mutex>

namespace penstock {

class Store;

/// A consistent view of the database. What a write transaction has not committed when it goes is undone.
/// Repositories take one; nothing outside store/ calls its SQL methods.
class Transaction {
public:
    ~Transaction();
    Q_DISABLE_COPY_MOVE(Transaction)

    const Workspace& workspace() const;

    /// Durable once it returns. Frees the write lock; reading may go on.
    void commit();

    Statement query(const QString& sql, const Cells& values = {});
    /// Returns the number of rows changed.
    qint64 execute(const QString& sql, const Cells& values = {});

    /// The first column of the first row, if there is a row.
    template <typename T>
    std::optional<T> value(const QString& sql, const Cells& values = {})
    {
        Statement rows = query(sql, values);
        return rows.next() ? rows.take<std::optional<T>>() : std::nullopt;
    }

    /// What `readRow(Statement&)` makes of each row.
    template <typename Reader>
    auto all(const QString& sql, const Cells& values, Reader readRow)
    {
        std::vector<std::invoke_result_t<Reader, Statement&>> result;
        for (Statement rows = query(sql, values); rows.next();)
            result.push_back(readRow(rows));
        return result;
    }

    /// The first column of each row.
    template <typename T>
    std::vector<T> column(const QString& sql, const Cells& values = {})
    {
        return all(sql, values, [](Statement& row) { return row.take<T>(); });
    }

private:
    friend class Store;
    Transaction(Store& store, std::optional<FileLock> writeLock);

    Store& m_store;
    std::optional<FileLock> m_writeLock;
    std::unique_ptr<SqliteConnection> m_connection;
};

/// The SQL for one kind of thing, within a transaction.
class Repository {
public:
    explicit Repository(Transaction& transaction)
        : m_transaction(transaction)
    {
    }

protected:
    Transaction& m_transaction;
};

/// The one row that an ID should have matched. Throws NotFound, calling it a `noun`.
template <typename Row, typename Tag>
Row theOne(std::vector<Row> rows, const char* noun, const Id<Tag>& id)
{
    if (rows.empty())
        throw NotFound(phrase("There is no {} {}.", noun, id.text()));
    return std::move(rows.front());
}

/// The workspace's database, for any thread. Opening it applies the migrations that it lacks.
class Store {
public:
    explicit Store(const Workspace& workspace);

    const Workspace& workspace() const { return m_workspace; }

    Transaction read();
    /// Waits for the one write lock that all threads and processes share, so never begin one inside another.
    Transaction write();

    /// Writes the database as it is at this moment to a file that is empty or missing. Writers go on meanwhile.
    void copyTo(const QString& file);

private:
    friend class Transaction;
    std::unique_ptr<SqliteConnection> borrow();
    void giveBack(std::unique_ptr<SqliteConnection> connection);
    void migrate();

    Workspace m_workspace;
    std::mutex m_mutex;
    std::vector<std::unique_ptr<SqliteConnection>> m_idle;
};

} // namespace penstock
