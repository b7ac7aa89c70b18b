#pragma once

#include "engine/core/Layer.h"
#include "engine/core/Value.h"

#include <functional>
#include <memory>
#include <stop_token>

namespace penstock {

struct DuckOptions {
    int threads = 0; ///< 0 for all cores.
    qint64 memoryBytes = 0; ///< 0 for DuckDB's default.
    QString spillFolder;
    bool leavesNoTrace = false; ///< Its user will create and set nothing in it, so it can become the spare.
};

/// An in-memory DuckDB database in UTC that loads no extension. Its connections may be on different threads.
class DuckDatabase {
public:
    explicit DuckDatabase(const DuckOptions& options);
    ~DuckDatabase();
    Q_DISABLE_COPY_MOVE(DuckDatabase)

private:
    friend class DuckConnection;
    struct Handle;
    std::unique_ptr<Handle> m_handle;
};

/// Opening a database takes as long as a small job's queries. While this lives, the process keeps one ready: opened in
/// the background, taken by the next DuckDatabase, and given back by one that leaves no trace.
class SpareDatabase {
public:
    SpareDatabase();
    ~SpareDatabase();
    Q_DISABLE_COPY_MOVE(SpareDatabase)
};

/// A statement that DuckDB refused or could not finish. The message is the part of DuckDB's report that helps users.
struct QueryFailed : Failed {
    explicit QueryFailed(const QString& duckReport);

    /// Whether the SQL or the values that it met are at fault, rather than the machine.
    bool isUsersFault() const;

    QString report; ///< All that DuckDB said.
};

/// A row of a result as text; nothing stands for NULL.
using TextRow = std::vector<std::optional<QString>>;

/// Runs SQL, one statement at a time. Errors are thrown as QueryFailed; once `stop` is requested,
/// the running statement is interrupted and Canceled is thrown.
class DuckConnection {
public:
    explicit DuckConnection(DuckDatabase& database, std::stop_token stop = {});
    ~DuckConnection();
    Q_DISABLE_COPY_MOVE(DuckConnection)

    /// Binds those of the parameters that the SQL names, and passes on each row as it comes. Columns must be text,
    /// whole numbers or booleans: cast others in the SQL.
    void stream(const QString& sql, const Parameters& parameters, const std::function<void(const TextRow&)>& onRow);
    /// As `stream`, for a small result or none.
    std::vector<TextRow> run(const QString& sql, const Parameters& parameters = {});
    /// The columns of a query, without running it.
    Schema describe(const QString& query, const Parameters& parameters = {});

    /// For long work between statements. For any thread.
    void throwIfStopped() const;

    /// How far the running statement has come, if that is known. For any thread.
    std::optional<int> percentDone() const;

private:
    struct Handle;
    std::unique_ptr<Handle> m_handle;
};

QString quotedName(const QString& name);
QString quotedText(const QString& text);

} // namespace penstock
