#include "engine/store/VersionRepository.h"

#include "engine/store/JsonColumns.h"

namespace penstock {
namespace {

std::vector<Version> versionsWhere(Transaction& transaction, const QString& condition, const Cells& values)
{
    const QString sql = "select id, pipeline_id, template_id, number, name, state, created, updated, output_catalog, "
                        "runtime_config, cluster from versions where ";
    return transaction.all(sql + condition, values, [&](Statement& row) {
        Version found;
        row.read(found.id, found.pipeline, found.pipelineTemplate, found.number, found.name, found.state, found.created,
                 found.updated, found.catalogs.output);
        found.runtimeConfig = column::toRuntimeConfig(row.take<QString>());
        found.cluster = column::toCluster(row.take<QString>());
        Statement input =
            transaction.query("select input_id, catalog from version_inputs where version_id = ?", {found.id});
        while (input.next())
            input.read(found.catalogs.inputs[input.take<QString>()]);
        return found;
    });
}

} // namespace

int VersionRepository::takeNumber(const PipelineId& pipeline)
{
    m_transaction.execute("update pipelines set last_version_number = last_version_number + 1 where id = ?",
                          {pipeline});
    return m_transaction.value<int>("select last_version_number from pipelines where id = ?", {pipeline}).value();
}

void VersionRepository::add(const Version& version)
{
    m_transaction.execute("insert into versions values (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                          {version.id, version.pipeline, version.pipelineTemplate, version.number, version.name,
                           version.state, version.created, version.updated, version.catalogs.output,
                           column::from(version.runtimeConfig), column::from(version.cluster)});
    for (const auto& [inputId, catalog] : version.catalogs.inputs)
        m_transaction.execute("insert into version_inputs values (?, ?, ?)", {version.id, inputId, catalog});
}

Version VersionRepository::get(const VersionId& id)
{
    return theOne(versionsWhere(m_transaction, "id = ?", {id}), "version", id);
}

std::vector<Version> VersionRepository::ofPipeline(const PipelineId& pipeline)
{
    return versionsWhere(m_transaction, "pipeline_id = ? order by number desc", {pipeline});
}

std::vector<Version> VersionRepository::ofTemplate(const TemplateId& pipelineTemplate)
{
    return versionsWhere(m_transaction, "template_id = ? order by rowid desc", {pipelineTemplate});
}

std::optional<Version> VersionRepository::current(const PipelineId& pipeline)
{
    const auto found =
        versionsWhere(m_transaction, "pipeline_id = ? order by state = 'ready', number desc limit 1", {pipeline});
    return found.empty() ? std::nullopt : std::optional(found.front());
}

void VersionRepository::setState(const VersionId& id, VersionState state, Time now)
{
    m_transaction.execute("update versions set state = ?1, updated = ?2 where id = ?3 and state <> ?1",
                          {state, now, id});
}

void VersionRepository::remove(const VersionId& id)
{
    m_transaction.execute("delete from versions where id = ?", {id});
}

} // namespace penstock
