#pragma once

#include "engine/logging/JobLog.h"
#include "engine/workflow/RunWorkflow.h"
#include "tests/support/Test.h"

#include <condition_variable>

namespace penstock::test {

/// Runs a workflow on tables that know no SQL, and notes what happens.
///
/// A query is a number of rows, `boom` to fail, `hang` to wait for a stop, `cancel` to cancel the job, or any of these
/// after `await EVENT;`. A condition is `true`, `false`, `null` or `boom`, followed by any text.
class FakeJob : public JobTables, public StepListener {
public:
    WorkflowResult run(const QByteArray& yaml, const LogLevels& levels = {});

    std::unique_ptr<TableSession> open(std::stop_token stop, Logger& log) override;
    void stepStarted(const QString& step, std::function<std::optional<int>()> percentDone) override;
    void stepEnded(const QString& step, StepState state, const Counters& stepCounters) override;
    void measured(const Metrics& metrics) override { note(counted(std::ssize(metrics), "metric") + " measured"); }

    /// The lines of one logger, as "LEVEL message".
    QStringList logOf(const QString& logger) const;

    Folder package;
    Folder scratch;
    std::map<QString, QString> secrets;
    std::stop_source cancel;

    QStringList events; ///< Such as "A running", "A completed" and "A staged as totals".
    std::map<QString, Counters> counters;
    std::map<QString, Counters> countersOfLastCondition;
    std::map<QString, QByteArray> files; ///< The tables that go to and come from files.
    ReadSettings lastReadSettings;

private:
    class Session;

    void note(const QString& event);

    Folder m_logFolder;
    std::mutex m_mutex;
    std::condition_variable_any m_changed;
};

} // namespace penstock::test
