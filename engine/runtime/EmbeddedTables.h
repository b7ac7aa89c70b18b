#pragma once

#include "engine/query/Duck.h"
#include "engine/runtime/Runtime.h"

#include <mutex>
#include <set>

namespace penstock {

/// A job's tables on a DuckDB database of its own. A step's rows are Parquet files in the staging folder, so they
/// take no memory and are published by a rename. The database opens, and a table gets its view, on first use.
class EmbeddedTables : public JobTables {
public:
    EmbeddedTables(const JobPlan& plan, Parameters parameters, const JobHost& host, JobLog& log);

    std::unique_ptr<TableSession> open(std::stop_token stop, Logger& log) override;

    /// These three are for when every session has ended.
    void checkInputsUnaltered() const;
    const std::vector<LayerWrite>& writes() const { return m_writes; }
    const std::map<QString, StoredTable>& stepTables() const { return m_stepTables; }
    qint64 rowsWritten() const { return m_rowsWritten; }

private:
    class Session;

    std::unique_ptr<DuckConnection> connect(std::stop_token stop);
    void defineStepTable(DuckConnection& connection, const QString& name);
    void defineInputTable(DuckConnection& connection, const QString& inputId, const QString& layerName, Logger& log);
    void logInput(DuckConnection& connection, const QString& table, const Layer& layer, const QString& select);

    const JobPlan& m_plan;
    const Parameters m_parameters;
    const JobHost& m_host;
    Logger& m_log;

    std::mutex m_mutex;
    std::optional<DuckDatabase> m_database;
    qint64 m_memoryLimit = 0;
    std::map<QString, StoredTable> m_stepTables; ///< By name in lower case.
    std::set<QString> m_definedSteps;
    std::vector<LayerWrite> m_writes;
    qint64 m_rowsWritten = 0;

    std::mutex m_inputMutex; ///< Apart, since checking a large file takes a while.
    std::map<QString, const Layer*> m_definedInputs; ///< By quoted name.
};

} // namespace penstock
