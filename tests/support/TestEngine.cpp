#include "tests/support/TestEngine.h"

#include "engine/control/CatalogQueries.h"
#include "engine/control/Catalogs.h"
#include "engine/control/Jobs.h"
#include "engine/control/Worker.h"

namespace penstock::test {
namespace {

constexpr std::chrono::minutes patience(2);

} // namespace

TestEngine::TestEngine(std::shared_ptr<const Clock> clock)
    : engine(files.filePath("workspace"), std::move(clock))
{
}

Version TestEngine::prepare(const QByteArray& yaml, const RuntimeConfig& runtimeConfig)
{
    files.write("package/pipeline.yaml", yaml);
    return QuickStart(engine).prepare(defaultProject(), {files.filePath("package"), {}, runtimeConfig});
}

JobDetails TestEngine::run(const Version& version)
{
    Worker worker(engine, Worker::Role::OwnJobs);
    return await(worker.submit(version.id));
}

JobDetails TestEngine::await(const JobId& job, JobState state)
{
    return Jobs(engine).watch(
        job, [&](const JobDetails& now) { return now.state == state || isFinished(now.state); }, {}, patience);
}

JobDetails TestEngine::awaitStep(const JobId& job, const QString& step)
{
    return Jobs(engine).watch(
        job,
        [&](const JobDetails& now) { return stepStates(now).contains(step + " running") || isFinished(now.state); }, {},
        patience);
}

QString TestEngine::query(const QString& catalog, const QString& sql, std::optional<qint64> version)
{
    QStringList rows;
    const auto addRow = [&](const std::vector<std::optional<QString>>& row) {
        QStringList values;
        for (const auto& value : row)
            values << value.value_or("NULL");
        rows << values.join(',');
    };
    CatalogQueries(engine).rows({Catalogs(engine).find({}, catalog).hrn, sql, version}, {[](const Schema&) {}, addRow});
    return rows.join("; ");
}

qint64 TestEngine::catalogVersion(const QString& catalog)
{
    return Catalogs(engine).find({}, catalog).version;
}

QString TestEngine::logOf(const JobId& job) const
{
    QFile file(engine.workspace().logFile(job));
    return file.open(QIODevice::ReadOnly) ? QString::fromUtf8(file.readAll()) : QString();
}

QString stepStates(const JobDetails& job)
{
    QStringList states;
    for (const StepRecord& step : job.steps)
        states << step.name + ' ' + word(step.state);
    return states.join(", ");
}

QString endOf(const JobDetails& job)
{
    return job.error ? phrase("{} in {}: {}", word(job.state), job.error->step, job.error->message) : word(job.state);
}

} // namespace penstock::test
