#include "engine/query/DuckHandles.h"

#include <future>

namespace penstock {
namespace {

std::unique_ptr<OwnedDatabase> openDatabase()
{
    Owned<duckdb_config, duckdb_destroy_config> config;
    duckdb_create_config(config.address());
    // With no folder nothing is spilled; DuckDB's default would litter the current folder. The cache would keep whole
    // input files in memory.
    for (const auto& [name, value] : {std::pair{"autoinstall_known_extensions", "false"},
                                      {"autoload_known_extensions", "false"},
                                      {"temp_directory", ""},
                                      {"enable_external_file_cache", "false"}}) {
        if (duckdb_set_config(config.get(), name, value) == DuckDBError)
            throw Failed(phrase("DuckDB does not take its setting {}.", name));
    }
    auto database = std::make_unique<OwnedDatabase>();
    char* error = nullptr;
    if (duckdb_open_ext(nullptr, database->address(), config.get(), &error) == DuckDBError) {
        const QString report = reportOrDefault(error);
        duckdb_free(error);
        throw QueryFailed(report);
    }
    OwnedConnection connection;
    connectTo(database->get(), connection);
    // Both would otherwise follow the machine's locale.
    applySettings(connection.get(), "set global TimeZone = 'UTC'; set global Calendar = 'gregorian'");
    return database;
}

struct Spare {
    std::mutex mutex;
    bool isKept = false;
    std::future<std::unique_ptr<OwnedDatabase>> database;
} spare;

std::unique_ptr<OwnedDatabase> takeSpareOrOpen()
{
    std::unique_lock lock(spare.mutex);
    auto taken = std::move(spare.database);
    lock.unlock();
    return taken.valid() ? taken.get() : openDatabase();
}

} // namespace

QString reportOrDefault(const char* report)
{
    return report && *report ? QString::fromUtf8(report) : "The query failed, and DuckDB gave no reason.";
}

void applySettings(duckdb_connection connection, const char* statements)
{
    Owned<duckdb_result, duckdb_destroy_result> result;
    if (duckdb_query(connection, statements, result.address()) == DuckDBError)
        throw QueryFailed(reportOrDefault(duckdb_result_error(result.address())));
}

void connectTo(duckdb_database database, OwnedConnection& connection)
{
    if (duckdb_connect(database, connection.address()) == DuckDBError)
        throw Failed("Cannot connect to DuckDB.");
}

DuckDatabase::DuckDatabase(const DuckOptions& options)
    : m_handle(std::make_unique<Handle>(Handle{takeSpareOrOpen()}))
{
    QString settings;
    if (!options.spillFolder.isEmpty())
        settings += phrase("set temp_directory = {};", quotedText(options.spillFolder));
    if (options.threads > 0)
        settings += phrase("set threads = {};", options.threads);
    if (options.memoryBytes > 0)
        settings += phrase("set memory_limit = '{}B';", options.memoryBytes);
    m_handle->canBeSpare = options.leavesNoTrace && settings.isEmpty();
    if (settings.isEmpty())
        return;
    OwnedConnection connection;
    connectTo(m_handle->database->get(), connection);
    applySettings(connection.get(), qUtf8Printable(settings));
}

DuckDatabase::~DuckDatabase()
{
    const std::lock_guard lock(spare.mutex);
    if (m_handle->canBeSpare && spare.isKept && !spare.database.valid()) {
        std::promise<std::unique_ptr<OwnedDatabase>> ready;
        ready.set_value(std::move(m_handle->database));
        spare.database = ready.get_future();
    }
}

SpareDatabase::SpareDatabase()
{
    const std::lock_guard lock(spare.mutex);
    spare.isKept = true;
    spare.database = std::async(std::launch::async, openDatabase);
}

SpareDatabase::~SpareDatabase()
{
    const std::lock_guard lock(spare.mutex);
    spare.isKept = false;
    spare.database = {};
}

} // namespace penstock
