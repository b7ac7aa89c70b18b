#include "engine/control/JobLifecycle.h"

#include "engine/alerts/Rules.h"
#include "engine/control/Worker.h"
#include "engine/runtime/Runtime.h"
#include "engine/store/CatalogRepository.h"
#include "engine/store/TemplateRepository.h"
#include "engine/store/VersionRepository.h"
#include "engine/system/Machine.h"

namespace penstock {

JobLifecycle::JobLifecycle(Transaction& transaction, Time now)
    : m_transaction(transaction)
    , m_now(now)
{
}

JobId JobLifecycle::submit(const Version& version, const JobOverrides& overrides, const std::optional<OwnerId>& owner)
{
    const Version current = VersionRepository(m_transaction).current(version.pipeline).value();
    if (current.id != version.id && current.state != VersionState::Ready) {
        throw Refused(phrase("Version {} of this pipeline is {}, and only one version can be active. Wait for it, or "
                             "cancel it.",
                             current.number, word(current.state)));
    }
    const Template pipelineTemplate = TemplateRepository(m_transaction).get(version.pipelineTemplate);
    const Environment environment = runtimeOf(pipelineTemplate.environment).environment();

    JobDetails job{{.id = JobId::generate(),
                    .project = pipelineTemplate.project,
                    .pipeline = version.pipeline,
                    .version = version.id,
                    .type = environment.type,
                    .created = m_now}};
    job.catalogs = overrides.catalogs.value_or(version.catalogs);
    if (overrides.catalogs)
        checkCatalogs(m_transaction, pipelineTemplate, job.catalogs);
    job.runtimeConfig = overrides.runtimeConfig;
    job.runtimeConfig.insert(version.runtimeConfig.begin(), version.runtimeConfig.end());

    const auto cap = resourceCap(version.cluster, environment);
    JobRepository(m_transaction).add(job, cap ? std::optional(cap->memoryBytes) : std::nullopt, owner);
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

void JobLifecycle::finish(const LiveJob& job, const JobEnd& end)
{
    JobRepository(m_transaction).finish(job.id, end, m_now);
    raiseAlerts(m_transaction, job.id, end.state, job.demand.pipeline, m_now);
    settle(job.version);
}

void JobLifecycle::settle(const VersionId& version)
{
    // A job that is being canceled can publish nothing, so it no longer keeps its version active.
    VersionState state = VersionState::Ready;
    for (const LiveJob& job : JobRepository(m_transaction).liveOf(version)) {
        if (!job.cancelRequested && state != VersionState::Running)
            state = job.state == JobState::Running ? VersionState::Running : VersionState::Scheduled;
    }
    VersionRepository(m_transaction).setState(version, state, m_now);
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
        if (const auto reason = reasonToWait(live.demand, running, machineCapacity()))
            job.activity = *reason;
        else if (repository.nextOf(job.pipeline)->id != job.id)
            job.activity = "Waiting for the pipeline's earlier job";
        else
            job.activity = live.owner || schedulerExists ? "Starting" : "Waiting for an engine";
    }
}

} // namespace penstock
