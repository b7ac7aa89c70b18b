#include "tests/engine/workflow/FakeJob.h"

#include "engine/system/Files.h"
#include "engine/workflow/LoadWorkflow.h"

namespace penstock::test {

class FakeJob::Session : public TableSession {
public:
    Session(FakeJob& job, std::stop_token stop)
        : m_job(job)
        , m_stop(std::move(stop))
    {
    }

    qint64 keepQuery(const QString&, const QString& query) override
    {
        if (query.startsWith("await "))
            await(query.section(';', 0, 0).mid(6));
        const QString action = query.section(';', -1).trimmed();
        if (action == "cancel")
            m_job.cancel.request_stop();
        if (action == "hang" || action == "cancel")
            await("what never happens");
        if (action == "boom")
            throw Failed("The query broke.");
        return action.toInt();
    }

    qint64 keepFile(const QString& name, const QString& path, const ReadSettings& settings) override
    {
        QFile file(path);
        const std::scoped_lock lock(m_job.m_mutex);
        m_job.lastReadSettings = settings;
        return (m_job.files[name] = file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray()).count('\n');
    }

    void writeFile(const QString& table, const QString& path, FileFormat) override
    {
        const std::scoped_lock lock(m_job.m_mutex);
        penstock::writeFile(path, m_job.files.at(table));
    }

    void stageOutput(const QString& name, const Output& output) override
    {
        m_job.note(phrase("{} staged as {}", name, output.layer));
    }

    std::optional<bool> evaluate(const QString& condition, const std::map<QString, Counters>& known) override
    {
        const std::scoped_lock lock(m_job.m_mutex);
        m_job.countersOfLastCondition = known;
        if (condition.startsWith("boom"))
            throw Failed("The query broke.");
        return condition.startsWith("null") ? std::nullopt : std::optional(condition.startsWith("true"));
    }

    std::optional<QString> number(const QString&) override { return "1"; }
    std::optional<qint64> bytesOf(const QString&) override { return std::nullopt; }
    std::optional<int> percentDone() const override { return 64; }

private:
    void await(const QString& event)
    {
        std::unique_lock lock(m_job.m_mutex);
        if (!m_job.m_changed.wait(lock, m_stop, [&] { return m_job.events.contains(event); }))
            throw Canceled();
    }

    FakeJob& m_job;
    std::stop_token m_stop;
};

WorkflowResult FakeJob::run(const QByteArray& yaml, const LogLevels& levels)
{
    package.write("pipeline.yaml", "name: w\n" + yaml);
    const Workflow workflow = loadWorkflow(package.path(), "pipeline.yaml");
    Parameters parameters = workflow.parameters;
    parameters.merge(builtInParameters({}, {}));
    JobLog log(m_logFolder.filePath("job.log"), levels);
    const auto secret = [&](const QString& name) {
        if (!secrets.contains(name))
            throw NotFound(phrase("There is no secret {}.", name));
        log.hide(secrets.at(name));
        return secrets.at(name);
    };
    return runWorkflow({workflow, parameters, package.path(), scratch.path(), *this, log, *this, secret},
                       cancel.get_token());
}

std::unique_ptr<TableSession> FakeJob::open(std::stop_token stop, Logger&)
{
    return std::make_unique<Session>(*this, std::move(stop));
}

void FakeJob::stepStarted(const QString& step, std::function<std::optional<int>()> percentDone)
{
    note(step + (percentDone() == 64 ? " running" : " running without progress"));
}

void FakeJob::stepEnded(const QString& step, StepState state, const Counters& stepCounters)
{
    note(step + ' ' + word(state));
    const std::scoped_lock lock(m_mutex);
    counters[step] = stepCounters;
}

void FakeJob::note(const QString& event)
{
    const std::scoped_lock lock(m_mutex);
    events << event;
    m_changed.notify_all();
}

QStringList FakeJob::logOf(const QString& logger) const
{
    QFile file(m_logFolder.filePath("job.log"));
    const QRegularExpression ofLogger("^\\S+ (\\w+) +" + QRegularExpression::escape(logger) + "\t(.*)$",
                                      QRegularExpression::MultilineOption);
    const QString text = file.open(QIODevice::ReadOnly) ? QString::fromUtf8(file.readAll()) : QString();
    QStringList lines;
    for (const QRegularExpressionMatch& line : ofLogger.globalMatch(text))
        lines << line.captured(1) + ' ' + line.captured(2);
    return lines;
}

} // namespace penstock::test
