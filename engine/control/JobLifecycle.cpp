#include "engine/control/JobLifecycle.h"

#include "engine/alerts/Rules.h"
#include "engine/control/Worker.h"
#include "engine/runtime/Runtime.h"
#include "engine/store/CatalogRepository.h"
#include "engine/store/JobHistory.h"
#include "engine/store/LogLevelRepository.h"
#include "engine/store/TemplateRepository.h"
#include "engine/store/VersionRepository.h"
#include "engine/store/WatchRepository.h"
#include "engine/system/Machine.h"

namespace penstock {
namespace {

/// Sets what a job takes from its version. Returns its memory cap.
std::optional<qint64> bindJob(Transaction& transaction, JobDetails& job, const Version& version,
                              const JobOverrides& overrides)
{
    const Template pipelineTemplate = TemplateRepository(transaction).get(version.pipelineTemplate);
    const Environment environment = runtimeOf(pipelineTemplate.environment).environment();
    job.project = pipelineTemplate.project;
    job.version = version.id;
    job.type = environment.type;
    job.catalogs = overrides.catalogs.value_or(version.catalogs);
    job.runtimeConfig = overrides.runtimeConfig;
    job.runtimeConfig.insert(version.runtimeConfig.begin(), version.runtimeConfig.end());
    const auto cap = resourceCap(version.cluster, environment);
    return cap ? std::optional(cap->memoryBytes) : std::nullopt;
}

/// A pin is a version of one catalog, and means nothing for another.
InputPins pinsThatCarryOver(InputPins pins, const CatalogBinding& from, const CatalogBinding& to)
{
    std::erase_if(pins, [&](const auto& pin) {
        return !to.inputs.contains(pin.first) || to.inputs.at(pin.first) != from.inputs.at(pin.first);
    });
    return pins;
}

} // namespace

JobLifecycle::JobLifecycle(Transaction& transaction, Time now)
    : m_transaction(transaction)
    , m_now(now)
{
}

JobId JobLifecycle::submit(const Version& version, const JobRequest& request)
{
    checkNoOtherIsActive(m_transaction, version);
    if (request.catalogs)
        checkCatalogs(m_transaction, TemplateRepository(m_transaction).get(version.pipelineTemplate),
                      *request.catalogs);

    const Activation& activation = version.activation;
    JobDetails job{
        {.id = JobId::generate(), .pipeline = version.pipeline, .trigger = request.trigger, .created = m_now}};
    const auto memoryCap = bindJob(m_transaction, job, version, request);
    job.tick =
        request.tick.value_or(Tick{.time = m_now, .timezone = activation.schedule.value_or(Schedule()).timezone});
    job.pins = request.pins.value_or(pinsThatCarryOver(activation.pins, version.catalogs, job.catalogs));
    job.loggers = request.loggers;
    job.retryOf = request.retryOf;
    job.resumes = request.resumes;
    JobRepository(m_transaction).add(job, memoryCap, request.owner);
    settle(version.id);
    return job.id;
}

void JobLifecycle::start(const LiveJob& job, const OwnerId& owner)
{
    JobRepository(m_transaction).start(job.id, owner, m_now);
    settle(job.version);
}

void JobLifecycle::cancel(const LiveJob& job)
{
    JobRepository(m_transaction).requestCancel(job.id);
    if (job.state == JobState::Submitted)
        finish(job, {JobState::Canceled});
    else
        settle(job.version);
}

void JobLifecycle::tryAgain(const LiveJob& job, Duration delay, const std::optional<OwnerId>& owner)
{
    JobRepository(m_transaction).requeue(job.id, owner, m_now + delay);
    settle(job.version);
}

void JobLifecycle::finish(const LiveJob& job, const JobEnd& end)
{
    JobRepository(m_transaction).finish(job.id, end, m_now);
    raiseAlerts(m_transaction, job.id, end.state, job.demand.pipeline, m_now);
    // After a failure the next tick tries the same change again, but a change alone must not start job after job.
    if (end.state == JobState::Completed || job.trigger == Trigger::Change)
        WatchRepository(m_transaction).markRead(job.id);
    settle(job.version);
}

void JobLifecycle::settle(const VersionId& id)
{
    VersionRepository versions(m_transaction);
    JobRepository jobs(m_transaction);
    const Version version = versions.get(id);
    const Activation& activation = version.activation;
    jobs.passTurn(version.pipeline);

    // A job that is being canceled can publish nothing, so it no longer keeps its version active.
    const auto running = jobs.runningOf(version.pipeline);
    const auto next = jobs.nextOf(version.pipeline);
    const bool waits = next && next->version == id;
    const bool runs = (running && running->version == id && !running->cancelRequested) || (waits && next->attempts > 0);
    if (activation.upgradeTo && !runs)
        return handOver(version);

    VersionState state = activation.schedule || waits ? VersionState::Scheduled : VersionState::Ready;
    if (activation.pausedAt && (!runs || version.state == VersionState::Paused))
        state = VersionState::Paused;
    else if (runs)
        state = VersionState::Running;
    versions.setState(id, state, m_now);
    if (state == VersionState::Ready && !activation.pins.empty())
        versions.setActivation(id, {});
}

void JobLifecycle::handOver(const Version& from)
{
    VersionRepository versions(m_transaction);
    const Version to = versions.get(*from.activation.upgradeTo);
    Activation activation = from.activation;
    activation.upgradeTo.reset();
    activation.pins = pinsThatCarryOver(activation.pins, from.catalogs, to.catalogs);
    versions.setActivation(from.id, {});
    versions.setState(from.id, VersionState::Ready, m_now);
    versions.setActivation(to.id, activation);
    WatchRepository(m_transaction).carryOver(from.id, to.id);
    WatchRepository(m_transaction).forget(from.id);
    LogLevelRepository levels(m_transaction);
    levels.replace(to.id, levels.of(from.id));

    for (const LiveJob& waiting : JobRepository(m_transaction).liveOf(from.id)) {
        if (waiting.state != JobState::Submitted)
            continue;
        JobDetails job = JobHistory(m_transaction).get(waiting.id);
        const CatalogBinding catalogs = job.catalogs;
        const auto memoryCap = bindJob(m_transaction, job, to, overridesOf(job, from));
        job.pins = pinsThatCarryOver(job.pins, catalogs, job.catalogs);
        JobRepository(m_transaction).rebind(job, memoryCap);
    }
    settle(to.id);
}

JobOverrides overridesOf(const JobDetails& job, const Version& version)
{
    JobOverrides overrides;
    std::ranges::set_difference(job.runtimeConfig, version.runtimeConfig,
                                std::inserter(overrides.runtimeConfig, overrides.runtimeConfig.end()));
    if (job.catalogs != version.catalogs)
        overrides.catalogs = job.catalogs;
    return overrides;
}

void checkNoOtherIsActive(Transaction& transaction, const Version& version)
{
    const Version current = VersionRepository(transaction).current(version.pipeline).value();
    if (current.id != version.id && current.state != VersionState::Ready) {
        throw Refused(phrase("Version {} of this pipeline is {}, and only one version can be active. Upgrade it to "
                             "version {}, or cancel it.",
                             current.number, word(current.state), version.number));
    }
}

void checkCatalogs(Transaction& transaction, const Template& pipelineTemplate, const CatalogBinding& catalogs)
{
    const QStringList& expected = pipelineTemplate.inputCatalogIds;
    for (const auto& [inputId, catalog] : catalogs.inputs) {
        if (!expected.contains(inputId)) {
            throw Invalid(phrase("The template {} has no input catalog {}.{}", pipelineTemplate.name, inputId,
                                 didYouMean(inputId, expected)));
        }
    }
    for (const QString& inputId : expected) {
        if (!catalogs.inputs.contains(inputId))
            throw Invalid(phrase("The template {} needs a catalog for its input {}.", pipelineTemplate.name, inputId));
    }

    const ProjectId& project = pipelineTemplate.project;
    const std::vector<Catalog> visible = CatalogRepository(transaction).visibleTo(project);
    const auto require = [&](const Hrn& hrn) {
        const auto found = std::ranges::find(visible, hrn, &Catalog::hrn);
        if (found == visible.end()) {
            throw NotFound(phrase("The project {} has no catalog {}. Create it, or link it if another project owns it.",
                                  project.text(), hrn.text()));
        }
        return *found;
    };
    for (const auto& [inputId, catalog] : catalogs.inputs)
        require(catalog);
    if (const Catalog output = require(catalogs.output); output.project != project) {
        throw Refused(phrase("The catalog {} belongs to the project {}, so {} can only read it.", output.hrn.text(),
                             output.project.text(), project.text()));
    }
}

void explainWaits(Context context, Transaction& transaction, std::span<Job> jobs)
{
    if (std::ranges::find(jobs, JobState::Submitted, &Job::state) == jobs.end())
        return;
    JobRepository repository(transaction);
    const std::vector<Demand> running = repository.runningDemands();
    const bool schedulerExists = Worker::schedulerExists(context);
    for (Job& job : jobs) {
        if (job.state != JobState::Submitted)
            continue;
        const LiveJob live = repository.live(job.id).value();
        if (live.held)
            job.activity = "Waiting for the version to be resumed";
        else if (const auto reason = reasonToWait(live.demand, running, machineCapacity(), context.clock.now()))
            job.activity = *reason;
        else if (repository.nextOf(job.pipeline)->id != job.id)
            job.activity = "Waiting for the pipeline's earlier job";
        else
            job.activity = live.owner || schedulerExists ? "Starting" : "Waiting for an engine";
    }
}

} // namespace penstock
