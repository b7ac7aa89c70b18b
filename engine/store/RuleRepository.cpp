#include "engine/store/RuleRepository.h"

namespace penstock {
namespace {

std::vector<AlertRule> rulesWhere(Transaction& transaction, const QString& condition, const Cells& values)
{
    return transaction.all(
        "select r.id, r.name, r.created, pipeline_id, channel_id, kind, expression, last_success, firing_since, "
        "problem, p.project_id, p.name, c.name, duration from alert_rules r join pipelines p on p.id = pipeline_id "
        "join alert_channels c on c.id = channel_id where "
            + condition + " order by r.rowid desc",
        values, [](Statement& row) {
            AlertRule rule;
            row.read(rule.id, rule.name, rule.created, rule.pipeline, rule.channel, rule.condition.kind,
                     rule.condition.expression, rule.lastSuccess, rule.firingSince, rule.problem, rule.project,
                     rule.pipelineName, rule.channelName);
            rule.condition.duration = Duration(row.take<qint64>());
            return rule;
        });
}

} // namespace

void RuleRepository::add(const AlertRule& rule)
{
    m_transaction.execute("insert into alert_rules (id, name, created, pipeline_id, channel_id, kind, duration, "
                          "expression, last_success) values (?, ?, ?, ?, ?, ?, ?, ?, ?)",
                          {rule.id, rule.name, rule.created, rule.pipeline, rule.channel, rule.condition.kind,
                           rule.condition.duration.count(), rule.condition.expression, rule.lastSuccess});
}

std::optional<AlertRule> RuleRepository::find(const RuleId& id)
{
    const auto found = rulesWhere(m_transaction, "r.id = ?", {id});
    return found.empty() ? std::nullopt : std::optional(found.front());
}

std::vector<AlertRule> RuleRepository::in(const Scope& scope)
{
    return rulesWhere(m_transaction, "p.project_id = coalesce(?, p.project_id)", {scope});
}

std::vector<AlertRule> RuleRepository::ofPipeline(const PipelineId& pipeline)
{
    return rulesWhere(m_transaction, "pipeline_id = ?", {pipeline});
}

void RuleRepository::saveState(const AlertRule& rule)
{
    m_transaction.execute("update alert_rules set last_success = ?, firing_since = ?, problem = ? where id = ?",
                          {rule.lastSuccess, rule.firingSince, rule.problem, rule.id});
}

void RuleRepository::remove(const RuleId& id)
{
    m_transaction.execute("delete from alert_rules where id = ?", {id});
}

void RuleRepository::mute(const PipelineId& pipeline, Time until)
{
    m_transaction.execute("replace into alert_mutes (pipeline_id, until) values (?, ?)", {pipeline, until});
}

std::optional<Time> RuleRepository::mutedUntil(const PipelineId& pipeline, Time now)
{
    return m_transaction.value<Time>("select until from alert_mutes where pipeline_id = ? and until > ?",
                                     {pipeline, now});
}

std::vector<PipelineMute> RuleRepository::mutes(const Scope& scope, Time now)
{
    return m_transaction.all("select id, project_id, name, until from alert_mutes join pipelines on id = pipeline_id "
                             "where project_id = coalesce(?, project_id) and until > ? order by alert_mutes.rowid desc",
                             {scope, now}, [](Statement& row) {
                                 PipelineMute mute;
                                 row.read(mute.pipeline, mute.project, mute.pipelineName, mute.until);
                                 return mute;
                             });
}

void RuleRepository::unmute(const PipelineId& pipeline)
{
    m_transaction.execute("delete from alert_mutes where pipeline_id = ?", {pipeline});
}

} // namespace penstock
