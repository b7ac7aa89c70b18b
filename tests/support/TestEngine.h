#pragma once

#include "engine/control/Engine.h"
#include "engine/control/QuickStart.h"
#include "engine/core/Job.h"
#include "tests/support/Test.h"

namespace penstock::test {

/// An engine on a workspace of its own, with short ways to make a pipeline and see what it did.
class TestEngine {
public:
    explicit TestEngine(std::shared_ptr<const Clock> clock = std::make_shared<Clock>());

    /// Writes `pipeline.yaml` beside the other files in `package/`, and prepares it as `penstock run` does.
    Version prepare(const QByteArray& yaml, const RuntimeConfig& runtimeConfig = {});
    /// Runs one job to its end.
    JobDetails run(const Version& version);
    JobDetails run(const QByteArray& yaml) { return run(prepare(yaml)); }
    /// Waits until the job is in that state, or has ended.
    JobDetails await(const JobId& job, JobState state = JobState::Completed);
    /// Waits until the step runs, or the job has ended.
    JobDetails awaitStep(const JobId& job, const QString& step);

    /// A query's result, with `,` between values and `; ` between rows.
    QString query(const QString& catalog, const QString& sql, std::optional<qint64> version = {});
    qint64 catalogVersion(const QString& catalog);
    QString logOf(const JobId& job) const;

    operator Context() const { return engine; }

    Folder files;
    Engine engine;
};

/// Like "Parser completed, Totals skipped".
QString stepStates(const JobDetails& job);
/// The job's state, with its error if it has one.
QString endOf(const JobDetails& job);

} // namespace penstock::test
