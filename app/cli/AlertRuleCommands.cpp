#include "app/cli/AlertOutput.h"
#include "engine/alerts/AlertText.h"
#include "engine/control/AlertChannels.h"
#include "engine/control/AlertJson.h"
#include "engine/control/AlertRules.h"
#include "engine/control/Pipelines.h"
#include "engine/control/Worker.h"

namespace penstock::cli {
namespace {

/// Each kind's option is named by its word.
RuleCondition givenCondition(const Invocation& call)
{
    QStringList kinds = allWords<RuleKind>();
    kinds.removeIf([&](const QString& kind) { return !call.has("--" + kind); });
    if (kinds.size() != 1)
        throw WrongUsage("Give one of --no-success-for, --runs-longer-than, --metric and --query.");
    const auto kind = fromWord<RuleKind>(kinds.front());
    const QString value = call.text("--" + kinds.front());
    if (kind == RuleKind::Query)
        return {kind, parseDuration(call.optionalText("--every").value_or("1m")), value};
    if (call.has("--every"))
        throw WrongUsage("--every goes with --query only.");
    return kind == RuleKind::Metric ? RuleCondition{kind, {}, value.trimmed()}
                                    : RuleCondition{kind, parseDuration(value)};
}

void createRule(Invocation& call)
{
    if (!call.has("--pipeline"))
        throw WrongUsage("Say which pipeline the rule watches, like --pipeline purchases.");
    const RuleCondition condition = givenCondition(call);
    const Pipeline pipeline = Pipelines(call.engine()).find(call.project(), call.text("--pipeline"));
    const AlertChannel channel =
        AlertChannels(call.engine()).find(call.optionalText("--channel").value_or(defaultChannel().text()));
    const AlertRule rule = AlertRules(call.engine()).create(call.text("NAME"), pipeline.id, condition, channel.id);
    call.result(rule.id.text(), toJson(rule), phrase("Created the rule {}, which tells {}.", rule.name, channel.name));
    if (condition.kind != RuleKind::Metric && !Worker::schedulerExists(call.engine()))
        call.remark("It is checked while the console or penstock serve runs.");
}

void listRules(Invocation& call)
{
    Listing listing(call, {"NAME", "PIPELINE", "STATE", "CHANNEL", "CONDITION"});
    for (const AlertRule& rule : AlertRules(call.engine()).list(alertScope(call))) {
        listing.add(rule.id.text(), toJson(rule),
                    {rule.name, rule.pipelineName, stateText(rule), rule.channelName, conditionText(rule.condition)});
    }
    listing.finish("No rules.");
}

void showRule(Invocation& call)
{
    const AlertRule rule = AlertRules(call.engine()).find(call.text("NAME"));
    call.result(rule.id.text(), toJson(rule), [&] {
        printFields({{"Rule", rule.name},
                     {"Pipeline", rule.pipelineName},
                     {"Condition", conditionText(rule.condition)},
                     {"Channel", rule.channelName},
                     {"State", stateText(rule)},
                     {"Since", localText(rule.firingSince)},
                     {"Problem", rule.problem}});
    });
}

void deleteRule(Invocation& call)
{
    const AlertRule rule = AlertRules(call.engine()).find(call.text("NAME"));
    AlertRules(call.engine()).remove(rule.id);
    call.result(rule.id.text(), toJson(rule), phrase("Deleted the rule {}.", rule.name));
}

} // namespace

Commands alertRuleCommands()
{
    const Argument name{"NAME", "The rule's name"};
    return {
        {"alert rule", "Rules: alerts about more than failures. Each fires once, and says when it has cleared."},
        {"alert rule create",
         "Creates a rule.",
         "low-revenue --pipeline purchases --metric 'revenue < 100'",
         {name},
         {{"--pipeline", "PIPELINE", "The pipeline that it watches"},
          {"--channel", "NAME", "Who is told. Default: Pipeline Failure Notification"},
          {"--no-success-for", "TIME", "Fires when no job has completed for that long"},
          {"--runs-longer-than", "TIME", "Fires when a job has run for that long"},
          {"--metric", "BOUND", "Fires when this holds for a completed job"},
          {"--query", "SQL", "Fires while this returns rows from the pipeline's output catalog"},
          {"--every", "TIME", "How often the query runs. Default: 1m"}},
         createRule},
        {"alert rule list", "Lists the rules of all projects, with their state.", "", {}, {}, listRules},
        {"alert rule show", "Shows a rule.", "low-revenue", {name}, {}, showRule},
        {"alert rule delete", "Deletes a rule. Its alerts stay.", "low-revenue", {name}, {}, deleteRule},
    };
}

} // namespace penstock::cli
