#include "tests/support/ClockedEngine.h"

#include "engine/control/Jobs.h"
#include "engine/control/Schedules.h"
#include "engine/control/Versions.h"

#include <sys/stat.h>

namespace penstock::test {
namespace {

QString timeOfDay(Time time)
{
    return isoText(time).mid(11, 5);
}

} // namespace

ClockedEngine::ClockedEngine()
    : std::shared_ptr<SetClock>(std::make_shared<SetClock>("2027-01-04T00:10:00Z"))
    , TestEngine(static_cast<std::shared_ptr<SetClock>&>(*this))
    , m_triggers(engine)
    , m_worker(engine, Worker::Role::OwnJobs)
{
    ::mkfifo(QFile::encodeName(files.filePath("gate")), S_IRWXU);
}

void ClockedEngine::setTime(const QString& time)
{
    get()->set(qPrintable(time.contains('T') ? time : "2027-01-04T" + time + 'Z'));
}

void ClockedEngine::fireAt(const QString& time)
{
    setTime(time);
    fire();
}

std::optional<JobId> ClockedEngine::nextWaiting()
{
    for (const Job& job : Jobs(engine).list({.state = JobState::Submitted}, {}, {.descending = false})) {
        if (!job.activity.contains("resumed"))
            return job.id;
    }
    return std::nullopt;
}

void ClockedEngine::runDue()
{
    for (fire(); const auto job = nextWaiting(); fire()) {
        m_worker.adopt(*job);
        await(*job);
    }
}

QByteArray ClockedEngine::gateStep() const
{
    return "{name: Gate, command: [cat, '" + files.filePath("gate").toUtf8() + "']}";
}

JobId ClockedEngine::runUpToGate()
{
    const JobId job = nextWaiting().value();
    m_worker.adopt(job);
    return awaitStep(job, "Gate").id;
}

JobDetails ClockedEngine::openGate(const JobId& job)
{
    QFile(files.filePath("gate")).open(QIODevice::WriteOnly);
    return await(job);
}

QString ClockedEngine::history()
{
    QStringList jobs;
    for (const Job& job : Jobs(engine).list({}, {}, {.descending = false}))
        jobs << phrase("{} v{} {}", timeOfDay(job.tick.time), job.versionNumber, word(job.state));
    return jobs.join(", ");
}

QString ClockedEngine::skipped(const Version& version)
{
    QStringList spans;
    for (const SkippedTicks& ticks : Schedules(engine).skipped(version.pipeline))
        spans.prepend(
            phrase("{}-{} x{} {}", timeOfDay(ticks.first), timeOfDay(ticks.last), ticks.count, word(ticks.reason)));
    return spans.join(", ");
}

VersionState ClockedEngine::stateOf(const Version& version)
{
    return Versions(engine).get(version.id).state;
}

} // namespace penstock::test
