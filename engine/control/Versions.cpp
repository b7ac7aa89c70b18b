#include "engine/control/Versions.h"

#include "engine/control/Activations.h"
#include "engine/control/JobLifecycle.h"
#include "engine/control/Pipelines.h"
#include "engine/control/Removal.h"
#include "engine/control/StoredWorkflow.h"
#include "engine/control/Templates.h"
#include "engine/core/Lookup.h"
#include "engine/core/Names.h"
#include "engine/store/VersionRepository.h"

namespace penstock {
namespace {

/// One operation on a version, as one transaction.
class Move {
public:
    /// Throws Refused unless the version's state allows the operation.
    Move(Context context, const VersionId& id, Operation operation)
        : transaction(context.store.write())
        , version(VersionRepository(transaction).get(id))
        , activations(transaction, context.clock.now())
        , lifecycle(transaction, context.clock.now())
    {
        // A pause that still waits for the running job can be called off.
        if (operation != Operation::Resume || !version.activation.pausedAt)
            checkAllowed(operation, version.state, version.activation.schedule.has_value());
    }

    /// Ends the activation, and cancels the jobs that wait, or all of them.
    void stop(bool runningJobToo)
    {
        activations.setUpgrade(version.id, std::nullopt);
        VersionRepository(transaction).setActivation(version.id, {});
        WatchRepository(transaction).forget(version.id);
        for (const LiveJob& job : JobRepository(transaction).liveOf(version.id)) {
            if (runningJobToo || job.state == JobState::Submitted)
                lifecycle.cancel(job);
        }
    }

    void commit()
    {
        lifecycle.settle(version.id);
        transaction.commit();
    }

    Transaction transaction;
    const Version version;
    Activations activations;
    JobLifecycle lifecycle;
};

BoundWorkflow boundWorkflowOf(Context context, const VersionId& id)
{
    auto transaction = context.store.read();
    const Version version = VersionRepository(transaction).get(id);
    return {workflowOf(transaction, version), version.catalogs};
}

} // namespace

Version Versions::create(const VersionRequest& request)
{
    if (!request.name.isEmpty())
        checkName("version name", request.name);
    Templates templates(m_context);
    const Template pipelineTemplate = templates.get(request.pipelineTemplate);
    if (const Pipeline pipeline = Pipelines(m_context).get(request.pipeline);
        pipeline.project != pipelineTemplate.project) {
        throw Refused(phrase("The template {} belongs to the project {}, and the pipeline {} to {}.",
                             pipelineTemplate.name, pipelineTemplate.project.text(), pipeline.name,
                             pipeline.project.text()));
    }
    const Time now = m_context.clock.now();
    Version version{.id = VersionId::generate(),
                    .pipeline = request.pipeline,
                    .pipelineTemplate = request.pipelineTemplate,
                    .created = now,
                    .updated = now,
                    .catalogs = request.catalogs,
                    .runtimeConfig = request.runtimeConfig,
                    .cluster = withDefaults(request.cluster, pipelineTemplate.defaultCluster)};
    version.runtimeConfig.insert(pipelineTemplate.defaultRuntimeConfig.begin(),
                                 pipelineTemplate.defaultRuntimeConfig.end());
    templates.checkRuntimeConfig(pipelineTemplate.id, request.runtimeConfig);
    resourceCap(version.cluster, templates.environment(pipelineTemplate.environment));

    auto transaction = m_context.store.write();
    checkCatalogs(transaction, pipelineTemplate, version.catalogs);
    version.number = VersionRepository(transaction).takeNumber(version.pipeline);
    version.name = request.name.isEmpty() ? phrase("v{}", version.number) : request.name;
    VersionRepository(transaction).add(version);
    transaction.commit();
    return version;
}

std::vector<Version> Versions::list(const PipelineId& pipeline)
{
    auto transaction = m_context.store.read();
    return VersionRepository(transaction).ofPipeline(pipeline);
}

Version Versions::get(const VersionId& id)
{
    auto transaction = m_context.store.read();
    return VersionRepository(transaction).get(id);
}

Version Versions::find(const PipelineId& pipeline, const QString& reference)
{
    const std::vector<Version> versions = list(pipeline);
    const bool isName = std::ranges::find(versions, reference, &Version::name) != versions.end();
    static const QRegularExpression number(R"(\Av?([0-9]{1,3})\z)");
    const bool isNumber = !isName && number.match(reference).hasMatch();
    return lookUp("version", reference, versions, [&](const Version& version) {
        // A short number is never taken for the start of an ID: version 3 must not find another version.
        Handle handle{isNumber ? QString() : version.id.text(), {version.name}};
        if (!isName)
            handle.names << QString::number(version.number) << phrase("v{}", version.number);
        return handle;
    });
}

void Versions::remove(const VersionId& id)
{
    removeWithJobs(m_context, "version " + get(id).name, {.version = id}, [&](Transaction& transaction) {
        VersionRepository versions(transaction);
        const Version version = versions.get(id);
        if (version.state != VersionState::Ready)
            throw Refused(phrase("The version {} is {}. Cancel it first.", version.name, word(version.state)));
        if (versions.current(version.pipeline)->activation.upgradeTo == id)
            throw Refused(phrase("The pipeline is being upgraded to the version {}.", version.name));
        versions.remove(id);
    });
}

JobId Versions::activate(const VersionId& id, const InputPins& pins)
{
    Move move(m_context, id, Operation::Activate);
    move.activations.setPins(id, pins);
    JobId job = move.lifecycle.submit(move.version, {.pins = pins});
    move.commit();
    return job;
}

void Versions::activate(const VersionId& id, const Schedule& schedule, const InputPins& pins)
{
    const Schedule checked = checkedSchedule(schedule);
    const auto bound = checked.onChange ? std::optional(boundWorkflowOf(m_context, id)) : std::nullopt;
    Move move(m_context, id, Operation::Activate);
    checkNoOtherIsActive(move.transaction, move.version);
    move.activations.setPins(id, pins);
    move.activations.setSchedule(id, checked);
    if (bound)
        move.activations.watchInputs(id, id, *bound);
    move.commit();
}

void Versions::deactivate(const VersionId& id)
{
    Move move(m_context, id, Operation::Deactivate);
    move.stop(false);
    move.commit();
}

void Versions::cancel(const VersionId& id)
{
    Move move(m_context, id, Operation::Cancel);
    move.stop(true);
    move.commit();
}

void Versions::pause(const VersionId& id)
{
    Move move(m_context, id, Operation::Pause);
    move.activations.pause(id);
    move.commit();
}

void Versions::resume(const VersionId& id)
{
    Move move(m_context, id, Operation::Resume);
    move.activations.resume(id);
    move.commit();
}

void Versions::upgrade(const VersionId& from, const VersionId& to)
{
    if (from == to || get(to).pipeline != get(from).pipeline)
        throw Invalid("Upgrade to another version of the same pipeline.");
    const BoundWorkflow bound = boundWorkflowOf(m_context, to);
    Move move(m_context, from, Operation::Upgrade);
    checkCanTakeOver(move.transaction, move.version, bound.workflow);
    move.activations.setUpgrade(from, to);
    move.activations.watchInputs(from, to, bound);
    move.commit();
}

JobId Versions::trigger(const VersionId& id, const JobOverrides& overrides)
{
    Templates(m_context).checkRuntimeConfig(get(id).pipelineTemplate, overrides.runtimeConfig);
    auto transaction = m_context.store.write();
    JobId job =
        JobLifecycle(transaction, m_context.clock.now()).submit(VersionRepository(transaction).get(id), {overrides});
    transaction.commit();
    return job;
}

JobId Versions::trigger(const PipelineId& pipeline, const JobOverrides& overrides)
{
    auto transaction = m_context.store.read();
    const auto version = VersionRepository(transaction).current(pipeline);
    if (!version)
        throw Refused(
            phrase("The pipeline {} has no version yet. Create one first.", Pipelines(m_context).get(pipeline).name));
    return trigger(version->id, overrides);
}

} // namespace penstock
