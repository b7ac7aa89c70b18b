#include "engine/control/Pipelines.h"

#include "engine/control/Removal.h"
#include "engine/core/Lookup.h"
#include "engine/core/Names.h"
#include "engine/store/PipelineRepository.h"
#include "engine/store/ProjectRepository.h"
#include "engine/store/VersionRepository.h"

namespace penstock {

Pipeline Pipelines::create(const ProjectId& project, const QString& name, const QString& description)
{
    checkName("pipeline name", name);
    Pipeline pipeline{PipelineId::generate(), project, name, description, m_context.clock.now()};
    auto transaction = m_context.store.write();
    ProjectRepository(transaction).require(project);
    if (PipelineRepository(transaction).named(project, name))
        throw Refused(phrase("The project {} already has a pipeline named {}.", project.text(), name));
    PipelineRepository(transaction).add(pipeline);
    transaction.commit();
    return pipeline;
}

std::vector<Pipeline> Pipelines::list(const Scope& scope)
{
    auto transaction = m_context.store.read();
    return PipelineRepository(transaction).in(scope);
}

std::vector<PipelineWithVersions> Pipelines::listWithVersions(const Scope& scope)
{
    auto transaction = m_context.store.read();
    std::vector<PipelineWithVersions> all;
    for (const Pipeline& pipeline : PipelineRepository(transaction).in(scope))
        all.push_back({pipeline, VersionRepository(transaction).ofPipeline(pipeline.id)});
    std::ranges::stable_sort(all, [](const PipelineWithVersions& left, const PipelineWithVersions& right) {
        return left.pipeline.name.compare(right.pipeline.name, Qt::CaseInsensitive) < 0;
    });
    return all;
}

Pipeline Pipelines::get(const PipelineId& id)
{
    auto transaction = m_context.store.read();
    return PipelineRepository(transaction).get(id);
}

Pipeline Pipelines::find(const Scope& scope, const QString& reference)
{
    return lookUp("pipeline", reference, list(scope), [](const Pipeline& pipeline) {
        return Handle{pipeline.id.text(), {pipeline.name}};
    });
}

void Pipelines::remove(const PipelineId& id)
{
    removeWithJobs(m_context, "pipeline " + get(id).name, {.pipeline = id}, [&](Transaction& transaction) {
        if (const auto current = VersionRepository(transaction).current(id);
            current && current->state != VersionState::Ready)
            throw Refused(
                phrase("Version {} of the pipeline is {}. Cancel it first.", current->number, word(current->state)));
        PipelineRepository(transaction).remove(id);
    });
}

} // namespace penstock
