#include "engine/control/Versions.h"

#include "engine/control/JobLifecycle.h"
#include "engine/control/Pipelines.h"
#include "engine/control/Removal.h"
#include "engine/control/Templates.h"
#include "engine/core/Lookup.h"
#include "engine/core/Names.h"
#include "engine/store/VersionRepository.h"

namespace penstock {
namespace {

void cancelJobsOf(Context context, const VersionId& id, Operation operation)
{
    auto transaction = context.store.write();
    transition(VersionRepository(transaction).get(id).state, operation);
    for (const LiveJob& job : JobRepository(transaction).liveOf(id))
        JobLifecycle(transaction, context.clock.now()).cancel(job);
    transaction.commit();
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
    removeWithJobs(m_context, "version " + get(id).name, {.version = id},
                   [&](Transaction& transaction) { VersionRepository(transaction).remove(id); });
}

JobId Versions::activate(const VersionId& id)
{
    auto transaction = m_context.store.write();
    const Version version = VersionRepository(transaction).get(id);
    transition(version.state, Operation::Activate);
    JobId job = JobLifecycle(transaction, m_context.clock.now()).submit(version);
    transaction.commit();
    return job;
}

void Versions::deactivate(const VersionId& id)
{
    cancelJobsOf(m_context, id, Operation::Deactivate);
}

void Versions::cancel(const VersionId& id)
{
    cancelJobsOf(m_context, id, Operation::Cancel);
}

JobId Versions::trigger(const VersionId& id, const JobOverrides& overrides)
{
    Templates(m_context).checkRuntimeConfig(get(id).pipelineTemplate, overrides.runtimeConfig);
    auto transaction = m_context.store.write();
    JobId job =
        JobLifecycle(transaction, m_context.clock.now()).submit(VersionRepository(transaction).get(id), overrides);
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
