#include "engine/store/PipelineRepository.h"

namespace penstock {
namespace {

std::vector<Pipeline> pipelinesWhere(Transaction& transaction, const QString& condition, const Cells& values)
{
    return transaction.all("select id, project_id, name, description, created from pipelines where " + condition,
                           values, [](Statement& row) {
                               Pipeline found;
                               row.read(found.id, found.project, found.name, found.description, found.created);
                               return found;
                           });
}

} // namespace

void PipelineRepository::add(const Pipeline& pipeline)
{
    m_transaction.execute("insert into pipelines (id, project_id, name, description, created) values (?, ?, ?, ?, ?)",
                          {pipeline.id, pipeline.project, pipeline.name, pipeline.description, pipeline.created});
}

Pipeline PipelineRepository::get(const PipelineId& id)
{
    return theOne(pipelinesWhere(m_transaction, "id = ?", {id}), "pipeline", id);
}

std::optional<Pipeline> PipelineRepository::named(const ProjectId& project, const QString& name)
{
    const auto found = pipelinesWhere(m_transaction, "project_id = ? and name = ?", {project, name});
    return found.empty() ? std::nullopt : std::optional(found.front());
}

std::vector<Pipeline> PipelineRepository::in(const Scope& scope)
{
    return pipelinesWhere(m_transaction, "project_id = coalesce(?, project_id) order by rowid desc", {scope});
}

void PipelineRepository::remove(const PipelineId& id)
{
    m_transaction.execute("delete from pipelines where id = ?", {id});
}

} // namespace penstock
