#include "engine/runtime/EmbeddedTables.h"

#include "engine/catalog/FileReader.h"
#include "engine/catalog/OutputModes.h"
#include "engine/catalog/StoredTables.h"
#include "engine/logging/EngineLoggers.h"
#include "engine/logging/JobLog.h"
#include "engine/query/SqlOutline.h"
#include "engine/system/Files.h"
#include "engine/system/Machine.h"

#include <QFileInfo>
#include <QRegularExpression>

#include <span>

namespace penstock {
namespace {

QString selectNoRows(const Schema& columns)
{
    QStringList nulls;
    for (const Column& column : columns)
        nulls << phrase("null::{} as {}", column.type, quotedName(column.name));
    return phrase("select {} where false", nulls.join(", "));
}

QString columnsText(const Schema& schema)
{
    QStringList columns;
    for (const Column& column : schema)
        columns << column.name + ' ' + column.type;
    return columns.join(", ");
}

/// One row for each step that the condition mentions, so that `STEP.COUNTER` is a column.
QString counterRows(const QString& condition, const std::map<QString, Counters>& steps)
{
    QStringList rows;
    for (const auto& [step, counters] : steps) {
        if (counters.empty() || !condition.contains(step, Qt::CaseInsensitive))
            continue;
        QStringList columns;
        for (const auto& [counter, value] : counters)
            columns << phrase("{}::bigint as {}", value, quotedName(counter));
        rows << phrase("(select {}) {}", columns.join(", "), quotedName(step));
    }
    return rows.isEmpty() ? QString() : " from " + rows.join(", ");
}

} // namespace

class EmbeddedTables::Session : public TableSession {
public:
    Session(EmbeddedTables& tables, std::stop_token stop, Logger& log)
        : m_tables(tables)
        , m_stop(std::move(stop))
        , m_log(log)
    {
    }

    qint64 keepQuery(const QString& name, const QString& query) override
    {
        defineTablesOf(query);
        return keep(name, query);
    }

    qint64 keepFile(const QString& name, const QString& path, const ReadSettings& settings) override
    {
        if (QFileInfo(path).size() > 0)
            return keep(name, selectFromFiles(connection(), {path}, settings, folder()));
        if (settings.columns.empty()) {
            throw Failed("The command wrote nothing to PENSTOCK_OUTPUT, so the columns of its rows are not known. "
                         "Give them under `columns:`.");
        }
        return keep(name, selectNoRows(settings.columns));
    }

    void writeFile(const QString& table, const QString& path, FileFormat format) override
    {
        const qsizetype dot = table.indexOf('.');
        const QString query = "from "
            + (dot < 0 ? quotedName(table) : quotedName(table.left(dot)) + '.' + quotedName(table.mid(dot + 1)));
        defineTablesOf(query);
        writeQueryToFile(connection(), query, path, format);
    }

    void stageOutput(const QString& name, const Output& output) override
    {
        const JobPlan& plan = m_tables.m_plan;
        CatalogStorage::checkWritable(plan.output, output.layer, plan.job.pipeline);
        std::unique_lock lock(m_tables.m_mutex);
        const StoredTable rows = m_tables.m_stepTables.at(name.toLower());
        lock.unlock();

        const Layer* layer = plan.output.layer(output.layer);
        const auto current = layer ? std::optional(layer->content) : std::nullopt;
        LayerWrite write{output.layer, applyOutput(connection(), current, rows, output, folder())};
        if (output.mode != OutputMode::Replace || !output.partition.isEmpty())
            write.basedOn = layer ? layer->changedInVersion : 0;
        m_log.log(LogLevel::Info, "Staged {} to {} the layer {}, which will have {}", counted(rows.rows(), "row"),
                  output.mode == OutputMode::Replace ? "replace" : word(output.mode) + " into", output.layer,
                  counted(write.content.rows(), "row"));

        for (const DataFile& file : write.content.files) {
            if (file.path.startsWith(folder()))
                startSync(file.path);
        }

        lock.lock();
        m_tables.m_writes.push_back(std::move(write));
        m_tables.m_rowsWritten += rows.rows();
    }

    std::optional<bool> evaluate(const QString& condition, const std::map<QString, Counters>& counters) override
    {
        const QString query =
            phrase("select {}::boolean::varchar{}", subquery(condition), counterRows(condition, counters));
        defineTablesOf(query);
        const auto answer = connection().run(query, m_tables.m_parameters).at(0).at(0);
        return answer ? std::optional(*answer == "true") : std::nullopt;
    }

    std::optional<QString> number(const QString& query) override
    {
        static const QRegularExpression numeric(
            R"(\A(U?(TINY|SMALL|BIG|HUGE)INT|U?INTEGER|FLOAT|DOUBLE|DECIMAL\(.*\))\z)");
        defineTablesOf(query);
        const Schema columns = connection().describe(query, m_tables.m_parameters);
        if (columns.size() != 1 || !columns[0].type.contains(numeric))
            throw Failed(phrase("It must give one number, not: {}.", columnsText(columns)));
        const std::vector<TextRow> rows = connection().run(
            phrase("select n::varchar from {} as metric(n) limit 2", subquery(query)), m_tables.m_parameters);
        if (rows.size() > 1)
            throw Failed("It must give one number, not several rows. Use an aggregate, such as sum or max.");
        std::optional<QString> digits = rows.empty() ? std::nullopt : rows[0][0];
        // A decimal with no whole digits comes as .50, which JSON does not allow.
        if (digits && (digits->startsWith('.') || digits->startsWith("-.")))
            digits->insert(digits->indexOf('.'), '0');
        return digits;
    }

    std::optional<qint64> bytesOf(const QString& name) override
    {
        const std::lock_guard lock(m_tables.m_mutex);
        qint64 bytes = 0;
        if (const auto table = m_tables.m_stepTables.find(name.toLower()); table != m_tables.m_stepTables.end()) {
            for (const DataFile& file : table->second.files)
                bytes += file.bytes;
        }
        return bytes;
    }

    std::optional<int> percentDone() const override
    {
        const DuckConnection* open = m_opened;
        return open ? open->percentDone() : std::nullopt;
    }

private:
    const QString& folder() const { return m_tables.m_plan.stagingFolder; }

    DuckConnection& connection()
    {
        if (!m_connection) {
            m_connection = m_tables.connect(m_stop);
            m_opened = m_connection.get();
        }
        return *m_connection;
    }

    void defineTablesOf(const QString& query)
    {
        for (const SqlName& table : outlineSql(connection(), query).tables) {
            if (table.qualifier.isEmpty())
                m_tables.defineStepTable(connection(), table.name);
            else
                m_tables.defineInputTable(connection(), table.qualifier, table.name, m_log);
        }
    }

    qint64 keep(const QString& name, const QString& query)
    {
        const StoredTable rows = storeRows(connection(), query, m_tables.m_parameters, folder());
        m_log.log(LogLevel::Debug, "Columns: {}", columnsText(rows.schema));
        const std::lock_guard lock(m_tables.m_mutex);
        m_tables.m_stepTables[name.toLower()] = rows;
        m_tables.m_definedSteps.erase(name.toLower()); // An earlier attempt may have made its view.
        return rows.rows();
    }

    EmbeddedTables& m_tables;
    std::stop_token m_stop;
    Logger& m_log;
    std::unique_ptr<DuckConnection> m_connection;
    std::atomic<const DuckConnection*> m_opened = nullptr;
};

EmbeddedTables::EmbeddedTables(const JobPlan& plan, Parameters parameters, const JobHost& host, JobLog& log)
    : m_plan(plan)
    , m_parameters(std::move(parameters))
    , m_host(host)
    , m_log(log.logger(loggers::tables))
    , m_stepTables(plan.finished.tables)
{
}

std::unique_ptr<TableSession> EmbeddedTables::open(std::stop_token stop, Logger& log)
{
    return std::make_unique<Session>(*this, std::move(stop), log);
}

std::unique_ptr<DuckConnection> EmbeddedTables::connect(std::stop_token stop)
{
    const std::lock_guard lock(m_mutex);
    const auto& cap = m_plan.cap;
    const qint64 memory = cap ? std::min(cap->memoryBytes, machineCapacity().memoryBytes) : m_host.memoryShare();
    if (!m_database) {
        m_database.emplace(DuckOptions{.threads = cap ? std::min(cap->threads, machineCores()) : 0,
                                       .memoryBytes = memory,
                                       .spillFolder = m_plan.stagingFolder + "/spill"});
        m_memoryLimit = memory;
        m_log.log(LogLevel::Debug, "SQL may use {} MiB of memory, and the disk beyond that.", memory >> 20);
    }
    auto connection = std::make_unique<DuckConnection>(*m_database, std::move(stop));
    connection->run("set file_search_path = " + quotedText(m_plan.packageFolder));
    if (memory != m_memoryLimit) {
        try {
            connection->run(phrase("set memory_limit = '{}B'", memory));
            m_memoryLimit = memory;
            m_log.log(LogLevel::Debug, "SQL may now use {} MiB, since other jobs started or ended.", memory >> 20);
        } catch (const Failed&) {
            // A sibling branch holds more than the new share; the next step tries again.
        }
    }
    return connection;
}

void EmbeddedTables::defineStepTable(DuckConnection& connection, const QString& name)
{
    const std::lock_guard lock(m_mutex);
    const auto table = m_stepTables.find(name.toLower());
    if (table == m_stepTables.end() || m_definedSteps.contains(table->first))
        return;
    connection.run(phrase("create or replace view {} as {}", quotedName(name), selectFromStored(table->second)));
    m_definedSteps.insert(table->first);
}

void EmbeddedTables::defineInputTable(DuckConnection& connection, const QString& inputId, const QString& layerName,
                                      Logger& log)
{
    const auto input = std::ranges::find_if(m_plan.inputs, [&](const auto& candidate) {
        return candidate.first.compare(inputId, Qt::CaseInsensitive) == 0;
    });
    if (input == m_plan.inputs.end())
        return;
    const CatalogSnapshot& catalog = input->second;
    const Layer* layer = catalog.layer(layerName);
    if (!layer) {
        QStringList names;
        for (const Layer& other : catalog.layers)
            names << other.name;
        throw Failed(phrase("The catalog {}, which is the input {}, has no layer {}.{}", catalog.hrn.resource(),
                            input->first, layerName, didYouMean(layerName, names)));
    }
    log.log(LogLevel::Info, "Reading {}.{} from {} at version {} ({})", input->first, layer->name,
            catalog.hrn.resource(), catalog.version, counted(std::ssize(layer->content.files), "file"));

    const QString view = quotedName(input->first) + '.' + quotedName(layer->name);
    const std::lock_guard lock(m_inputMutex);
    if (m_definedInputs.contains(view))
        return;
    const QString select = selectFromLayer(connection, *layer, m_plan.stagingFolder);
    connection.run("create schema if not exists " + quotedName(input->first));
    connection.run(phrase("create view {} as {}", view, select));
    m_definedInputs[view] = layer;
    logInput(connection, input->first + '.' + layer->name, *layer, select);
}

/// A wrong file, delimiter or type is behind most faults that show only in a later step.
void EmbeddedTables::logInput(DuckConnection& connection, const QString& table, const Layer& layer,
                              const QString& select)
{
    constexpr size_t mostFilesNamed = 20;
    const std::vector<DataFile>& files = layer.content.files;
    for (const DataFile& file : std::span(files).first(std::min(files.size(), mostFilesNamed)))
        m_log.log(LogLevel::Debug, "{} has the file {}, of {}.", table, file.path, counted(file.bytes, "byte"));
    if (files.size() > mostFilesNamed)
        m_log.log(LogLevel::Debug, "{} has {}.", table, counted(qint64(files.size() - mostFilesNamed), "more file"));
    m_log.log(LogLevel::Debug, "{} is read by: {}", table, select);
    const bool isKept = m_log.level() <= LogLevel::Info;
    m_log.log(LogLevel::Info, "{} has the columns: {}", table,
              isKept ? columnsText(connection.describe(select)) : QString());
}

void EmbeddedTables::checkInputsUnaltered() const
{
    for (const auto& [view, layer] : m_definedInputs)
        checkUnaltered(*layer);
}

} // namespace penstock
