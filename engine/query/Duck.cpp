#include "engine/query/Duck.h"

#include "engine/query/DuckHandles.h"
#include "engine/query/SqlOutline.h"

#include <QRegularExpression>

#include <condition_variable>
#include <thread>

namespace penstock {
namespace {

QString usefulPart(QString report)
{
    static const QRegularExpression preamble(
        R"(\A(?:(?:[A-Za-z/ ]{2,24} Error: )|Attempting to execute an unsuccessful[^\n]*\nError: )+)");
    static const QRegularExpression appendix(
        R"(\n\s*(?:LINE \d+:|Possible (?:solution|fixe)s?:|Candidate functions:|Stack Trace:)[\s\S]*)",
        QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression ownFile(R"("[^"\n]*/[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}\.parquet")");
    static const QRegularExpression lineBreak(R"(\s*\n\s*)");
    constexpr int maxLines = 4;
    constexpr int maxLength = 1000;
    report.remove(preamble).remove(appendix).replace(ownFile, "of stored rows");
    const QString text = report.split(lineBreak, Qt::SkipEmptyParts).mid(0, maxLines).join('\n');
    return text.size() > maxLength ? text.left(maxLength) + "…" : text;
}

/// While it lives, a stop request interrupts the connection again and again, since DuckDB forgets an interrupt that
/// comes just before a statement starts. A thread of its own does that, so the requester never waits.
class Interrupter {
public:
    Interrupter(duckdb_connection connection, const std::stop_token& stop)
        : m_onStop(stop, [this, connection] { m_thread = std::jthread(keepInterrupting, connection); })
    {
    }

private:
    static void keepInterrupting(const std::stop_token& statementEnded, duckdb_connection connection)
    {
        std::mutex mutex;
        std::unique_lock lock(mutex);
        std::condition_variable_any pause;
        while (!statementEnded.stop_requested()) {
            duckdb_interrupt(connection);
            pause.wait_for(lock, statementEnded, std::chrono::milliseconds(5), [] { return false; });
        }
    }

    std::jthread m_thread;
    std::stop_callback<std::function<void()>> m_onStop;
};

void passOnRows(duckdb_result* result, duckdb_data_chunk chunk, const std::function<void(const TextRow&)>& onRow)
{
    std::vector<std::pair<duckdb_vector, duckdb_type>> columns;
    for (idx_t index = 0; index < duckdb_column_count(result); ++index)
        columns.emplace_back(duckdb_data_chunk_get_vector(chunk, index), duckdb_column_type(result, index));
    TextRow cells(columns.size());
    for (idx_t row = 0, rows = duckdb_data_chunk_get_size(chunk); row < rows; ++row) {
        for (size_t index = 0; index < columns.size(); ++index)
            cells[index] = cellText(columns[index].first, columns[index].second, row);
        onRow(cells);
    }
}

} // namespace

QueryFailed::QueryFailed(const QString& duckReport)
    : Failed(usefulPart(duckReport))
    , report(duckReport)
{
}

bool QueryFailed::isUsersFault() const
{
    static const QRegularExpression machinesFault(R"(\A(?:IO|Out of Memory|INTERNAL|FATAL) Error)");
    return !machinesFault.match(report).hasMatch();
}

struct DuckConnection::Handle {
    OwnedConnection connection;
    std::stop_token stop;

    void throwIfStopped() const
    {
        if (stop.stop_requested())
            throw Canceled();
    }

    [[noreturn]] void fail(const char* report) const
    {
        throwIfStopped();
        throw QueryFailed(reportOrDefault(report));
    }

    void execute(decltype(&duckdb_execute_prepared) start, const QString& sql, const Parameters& parameters,
                 const std::function<void(const TextRow&)>& onRow) const;
};

DuckConnection::DuckConnection(DuckDatabase& database, std::stop_token stop)
    : m_handle(std::make_unique<Handle>())
{
    m_handle->stop = std::move(stop);
    connectTo(database.m_handle->database->get(), m_handle->connection);
    applySettings(m_handle->connection.get(), "set enable_progress_bar_print = false; set enable_progress_bar = true");
}

DuckConnection::~DuckConnection() = default;

void DuckConnection::Handle::execute(decltype(&duckdb_execute_prepared) start, const QString& sql,
                                     const Parameters& parameters,
                                     const std::function<void(const TextRow&)>& onRow) const
{
    throwIfStopped();
    const Interrupter interrupter(connection.get(), stop);

    Owned<duckdb_prepared_statement, duckdb_destroy_prepare> statement;
    if (duckdb_prepare(connection.get(), qUtf8Printable(sql), statement.address()) == DuckDBError)
        fail(duckdb_prepare_error(statement.get()));
    bindValues(statement.get(), parameters);

    Owned<duckdb_result, duckdb_destroy_result> result;
    if (start(statement.get(), result.address()) == DuckDBError)
        fail(duckdb_result_error(result.address()));
    while (true) {
        const Owned<duckdb_data_chunk, duckdb_destroy_data_chunk> chunk(duckdb_fetch_chunk(result.get()));
        if (!chunk.get())
            break;
        throwIfStopped();
        passOnRows(result.address(), chunk.get(), onRow);
    }
    // A failure half way looks like the end of the rows.
    if (const char* report = duckdb_result_error(result.address()))
        fail(report);
    throwIfStopped();
}

void DuckConnection::stream(const QString& sql, const Parameters& parameters,
                            const std::function<void(const TextRow&)>& onRow)
{
    try {
        m_handle->execute(duckdb_execute_prepared_streaming, sql, parameters, onRow);
    } catch (const QueryFailed& error) {
        // When one of DuckDB's threads fails, a stream may hear only that it was interrupted. Running the query once
        // more, without keeping its rows, brings out the reason.
        if (error.report.endsWith("Interrupted!"))
            run("explain analyze " + sql, parameters);
        throw;
    }
}

std::vector<TextRow> DuckConnection::run(const QString& sql, const Parameters& parameters)
{
    std::vector<TextRow> rows;
    m_handle->execute(duckdb_execute_prepared, sql, parameters, [&](const TextRow& row) { rows.push_back(row); });
    return rows;
}

Schema DuckConnection::describe(const QString& query, const Parameters& parameters)
{
    Schema schema;
    for (const TextRow& row : run("describe select * from " + subquery(query), parameters))
        schema.push_back({row[0].value_or(""), row[1].value_or("")});
    return schema;
}

void DuckConnection::throwIfStopped() const
{
    m_handle->throwIfStopped();
}

std::optional<int> DuckConnection::percentDone() const
{
    const double percent = duckdb_query_progress(m_handle->connection.get()).percentage;
    return percent >= 0 ? std::optional(std::min(100, static_cast<int>(percent))) : std::nullopt;
}

QString quotedName(const QString& name)
{
    return '"' + QString(name).replace('"', "\"\"") + '"';
}

QString quotedText(const QString& text)
{
    return '\'' + QString(text).replace('\'', "''") + '\'';
}

} // namespace penstock
