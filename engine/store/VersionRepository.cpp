#include "engine/store/VersionRepository.h"

#include "engine/store/JsonColumns.h"

namespace penstock {
namespace {

Activation readActivation(Statement& row)
{
    Activation activation;
    const auto cron = row.take<std::optional<QString>>();
    Schedule schedule{cron.value_or(QString())};
    row.read(schedule.timezone, schedule.catchUp, schedule.onChange);
    if (cron)
        activation.schedule = schedule;
    activation.pins = column::toPins(row.take<QString>());
    row.read(activation.nextTick, activation.pausedAt, activation.upgradeTo);
    return activation;
}

std::vector<Version> versionsWhere(Transaction& transaction, const QString& condition, const Cells& values)
{
    const QString sql = "select id, pipeline_id, template_id, number, name, state, created, updated, output_catalog, "
                        "runtime_config, cluster, cron, timezone, catch_up, on_change, pins, next_tick, paused_at, "
                        "upgrade_to from versions where ";
    return transaction.all(sql + condition, values, [&](Statement& row) {
        Version found;
        row.read(found.id, found.pipeline, found.pipelineTemplate, found.number, found.name, found.state, found.created,
                 found.updated, found.catalogs.output);
        found.runtimeConfig = column::toRuntimeConfig(row.take<QString>());
        found.cluster = column::toCluster(row.take<QString>());
        found.activation = readActivation(row);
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
    m_transaction.execute("insert into versions (id, pipeline_id, template_id, number, name, state, created, updated, "
                          "output_catalog, runtime_config, cluster) values (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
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

void VersionRepository::setActivation(const VersionId& id, const Activation& activation)
{
    const Schedule schedule = activation.schedule.value_or(Schedule());
    m_transaction.execute("update versions set cron = ?, timezone = ?, catch_up = ?, on_change = ?, pins = ?, "
                          "next_tick = ?, paused_at = ?, upgrade_to = ? where id = ?",
                          {activation.schedule ? Cell(schedule.cron) : Cell(std::nullopt), schedule.timezone,
                           schedule.catchUp, schedule.onChange, column::from(activation.pins), activation.nextTick,
                           activation.pausedAt, activation.upgradeTo, id});
}

qint64 VersionRepository::countScheduled()
{
    return m_transaction.value<qint64>("select count(*) from versions where cron is not null and paused_at is null")
        .value();
}

void VersionRepository::remove(const VersionId& id)
{
    m_transaction.execute("delete from versions where id = ?", {id});
}

} // namespace penstock
