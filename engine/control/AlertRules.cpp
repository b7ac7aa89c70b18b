#include "engine/control/AlertRules.h"

#include "engine/alerts/Rules.h"
#include "engine/catalog/ScratchDatabase.h"
#include "engine/core/Lookup.h"
#include "engine/core/Names.h"
#include "engine/query/SqlOutline.h"
#include "engine/store/ChannelRepository.h"
#include "engine/store/JobHistory.h"
#include "engine/store/PipelineRepository.h"
#include "engine/store/RuleRepository.h"

namespace penstock {

AlertRule AlertRules::create(const QString& name, const PipelineId& pipeline, const RuleCondition& condition,
                             const ChannelId& channel)
{
    checkName("rule name", name);
    checkCondition(condition);
    if (condition.kind == RuleKind::Query) {
        ScratchDatabase scratch(m_context.store.workspace(), {});
        outlineSql(scratch.connection, condition.expression);
    }

    auto transaction = m_context.store.write();
    RuleRepository rules(transaction);
    if (std::ranges::count(rules.in({}), name, &AlertRule::name) > 0)
        throw Refused(phrase("There is already a rule named {}.", name));
    const AlertRule rule{RuleId::generate(),
                         name,
                         m_context.clock.now(),
                         PipelineRepository(transaction).get(pipeline).id,
                         ChannelRepository(transaction).get(channel).id,
                         condition,
                         JobHistory(transaction).lastEnd({.state = JobState::Completed, .pipeline = pipeline})};
    rules.add(rule);
    AlertRule created = rules.find(rule.id).value();
    transaction.commit();
    return created;
}

std::vector<AlertRule> AlertRules::list(const Scope& scope)
{
    auto transaction = m_context.store.read();
    return RuleRepository(transaction).in(scope);
}

AlertRule AlertRules::find(const QString& reference)
{
    return lookUp("rule", reference, list({}), [](const AlertRule& rule) {
        return Handle{rule.id.text(), {rule.name}};
    });
}

void AlertRules::remove(const RuleId& id)
{
    auto transaction = m_context.store.write();
    RuleRepository(transaction).remove(id);
    transaction.commit();
}

} // namespace penstock
