#include "engine/control/RunningJob.h"

#include "engine/control/JobLifecycle.h"
#include "engine/control/Recovery.h"
#include "engine/control/Retries.h"
#include "engine/logging/EngineLoggers.h"
#include "engine/packages/PackageStore.h"
#include "engine/secrets/SecretStore.h"
#include "engine/store/JobHistory.h"
#include "engine/store/TemplateRepository.h"
#include "engine/store/VersionRepository.h"
#include "engine/system/Wakeup.h"

namespace penstock {

RunningJob::RunningJob(Context context, const LiveJob& job, const LogLevels& levels, qint64 memoryShare,
                       std::optional<OwnerId> keeper, std::function<void()> onEnded)
    : m_context(context)
    , m_job(job)
    , m_keeper(std::move(keeper))
    , m_catalogs(context.store, context.clock)
    , m_log(context.store.workspace().logFile(job.id), levels)
    , m_recorder(context.clock)
    , m_memoryShare(memoryShare)
    , m_thread([this, onEnded = std::move(onEnded)](const std::stop_token& closing) {
        run(closing);
        m_leases.clear();
        m_ended = true;
        onEnded();
    })
{
}

RunningJob::~RunningJob()
{
    stop();
}

void RunningJob::run(const std::stop_token& closing)
{
    JobOutcome outcome;
    try {
        outcome = runAndPlaceOutput();
    } catch (const Canceled&) {
        outcome.state = JobState::Canceled;
    } catch (const std::exception& error) {
        outcome = failure(error);
    }
    // The end must be written, or the job would stay running. If this process closes first, the next one recovers it.
    for (bool firstTry = true;; firstTry = false) {
        try {
            return commitEnd(outcome);
        } catch (const std::exception& error) {
            if (outcome.state == JobState::Completed)
                outcome = failure(error);
        }
        if (!firstTry && closing.stop_requested())
            return;
        if (!firstTry)
            Wakeup().wait(closing, std::chrono::seconds(1));
    }
}

JobPlan RunningJob::makePlan()
{
    const Workspace& workspace = m_context.store.workspace();
    JobPlan plan{.stagingFolder = stagingFolderOf(workspace, m_job.id)};
    JobDetails job;
    {
        auto transaction = m_context.store.read();
        job = JobHistory(transaction).get(m_job.id);
        const Version version = VersionRepository(transaction).get(job.version);
        const Template pipelineTemplate = TemplateRepository(transaction).get(version.pipelineTemplate);
        plan.job = job;
        plan.environment = pipelineTemplate.environment;
        plan.packageFolder = PackageStore(workspace).folderOf(pipelineTemplate.package);
        plan.entryPoint = pipelineTemplate.entryPoint;
        plan.runtimeConfig = job.runtimeConfig;
        plan.cap = resourceCap(version.cluster, runtimeOf(plan.environment).environment());
        plan.lastSuccessTime = JobRepository(transaction).recordOf(job.pipeline).lastSuccessTime;
    }
    m_recorder.countFrom(job.steps);
    if (job.resumes) {
        // Checked again, since other jobs may have run while this one waited.
        checkCanResume(m_context, *job.retryOf, job.catalogs, job.pins);
        m_resumed = job.retryOf;
    }

    // Pinned now rather than at submission, so that a job that waited sees what the one before it published.
    std::map<Hrn, CatalogSnapshot> pinned;
    const auto pin = [&](const Hrn& catalog) {
        if (!pinned.contains(catalog)) {
            m_leases.push_back(m_catalogs.lease(catalog));
            pinned[catalog] = m_catalogs.pinNewest(catalog);
        }
        return pinned[catalog];
    };
    for (const auto& [inputId, catalog] : job.catalogs.inputs)
        plan.inputs[inputId] =
            job.pins.contains(inputId) ? m_catalogs.snapshot(catalog, job.pins.at(inputId).version) : pin(catalog);
    plan.output = pin(job.catalogs.output);
    return plan;
}

JobOutcome RunningJob::runAndPlaceOutput()
{
    // What an earlier attempt finished may come from other inputs than this one pins.
    if (m_job.attempts > 0)
        KeptResults(m_context.store.workspace(), m_job.id).remove();
    JobPlan plan = makePlan();
    m_recorder.inputsPinned(plan.inputs);
    Logger& log = m_log.logger(loggers::job);
    log.log(LogLevel::Info, "Started version {} of {} on {}", plan.job.versionNumber, plan.job.pipelineName,
            plan.environment);
    for (const auto& [inputId, catalog] : plan.inputs)
        log.log(LogLevel::Debug, "The input {} is {} at version {}", inputId, catalog.hrn.text(), catalog.version);
    if (plan.cap)
        log.log(LogLevel::Debug, "Capped at {} and {} MiB", counted(plan.cap->threads, "thread"),
                plan.cap->memoryBytes >> 20);

    const ScratchFolder staging(plan.stagingFolder);
    if (m_resumed)
        plan.finished = KeptResults(m_context.store.workspace(), *m_resumed).takeOver(plan.stagingFolder);
    JobOutcome outcome = runtimeOf(plan.environment).run(plan, *this, m_log, m_stop.get_token());
    if (outcome.state == JobState::Failed)
        keepResults(outcome);
    if (!outcome.writes.empty()) {
        m_output = plan.output.hrn;
        for (const LayerWrite& write : outcome.writes) {
            m_log.logger(loggers::publisher)
                .log(LogLevel::Info, "Publishing {} in {}: {}", write.layer, m_output->resource(),
                     counted(write.content.rows(), "row"));
        }
        outcome.writes = m_catalogs.place(*m_output, m_job.id.text(), std::move(outcome.writes));
    }
    return outcome;
}

void RunningJob::keepResults(const JobOutcome& outcome)
{
    FinishedSteps finished{.tables = outcome.stepTables};
    for (const auto& [position, step] : m_recorder.everything(m_log.linesBelowLevel()).steps) {
        if (step.state == StepState::Completed)
            finished.counters[step.name] = step.counters;
    }
    try {
        KeptResults(m_context.store.workspace(), m_job.id).keep(finished);
    } catch (const Failed& error) {
        m_log.logger(loggers::job).log(LogLevel::Warn, "A retry will have to run every step. {}", error.message());
    }
}

JobEnd RunningJob::endFor(const LiveJob& job, const JobOutcome& outcome)
{
    Logger& log = m_log.logger(loggers::job);
    const bool isAttended = job.trigger == Trigger::Manual || job.trigger == Trigger::Retry;
    if (job.cancelRequested || (outcome.state == JobState::Canceled && isAttended)) {
        log.log(LogLevel::Warn, "Canceled {}; nothing was published",
                job.cancelRequested ? "on request" : "because Penstock was closed");
        return {JobState::Canceled};
    }
    if (outcome.state == JobState::Canceled)
        return {JobState::Failed, failure(Failed("The job was interrupted: Penstock was closed.")).error};
    if (outcome.state == JobState::Failed)
        return {JobState::Failed, JobError{outcome.error->step, m_log.masked(outcome.error->message)}};
    return {};
}

void RunningJob::commitEnd(const JobOutcome& outcome)
{
    auto transaction = m_context.store.write();
    const auto job = JobRepository(transaction).live(m_job.id);
    if (!job)
        return;
    // Decided under the write lock: once a cancel has been acknowledged, nothing is published.
    JobEnd end = endFor(*job, outcome);
    if (m_output && end.state == JobState::Completed) {
        end.outputVersion =
            m_catalogs.commit(transaction, *m_output, outcome.writes, {"job", m_job.id, m_job.demand.pipeline});
        end.rowsPublished = outcome.rowsWritten;
    } else if (m_output) {
        m_catalogs.discard(*m_output, m_job.id.text());
    }
    JobRepository(transaction).record(m_job.id, m_recorder.everything(m_log.linesBelowLevel()));
    if (end.state != JobState::Failed || !tryAgainIfAllowed(m_context, transaction, *job, m_log, m_keeper))
        JobLifecycle(transaction, m_context.clock.now()).finish(*job, end);
    transaction.commit();
    if (end.state == JobState::Completed && m_resumed)
        KeptResults(m_context.store.workspace(), *m_resumed).remove();
}

JobOutcome RunningJob::failure(const std::exception& error)
{
    const QString message = QString::fromUtf8(error.what());
    m_log.logger(loggers::job).log(LogLevel::Error, "{}", message);
    return {{JobState::Failed, JobError{{}, message}}};
}

void RunningJob::stepsPlanned(const std::vector<const Step*>& steps)
{
    m_recorder.stepsPlanned(steps);
}

void RunningJob::stepStarted(const QString& step, std::function<std::optional<int>()> percentDone)
{
    m_recorder.stepStarted(step, std::move(percentDone));
}

void RunningJob::stepEnded(const QString& step, StepState state, const Counters& counters)
{
    m_recorder.stepEnded(step, state, counters);
}

QString RunningJob::secret(const QString& name)
{
    QString value = SecretStore(m_context.store.workspace()).value(name);
    m_log.hide(value);
    return value;
}

} // namespace penstock
