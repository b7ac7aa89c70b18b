#include "models/alerts/AlertRows.h"

#include "engine/alerts/AlertText.h"
#include "engine/control/AlertRules.h"
#include "engine/control/Alerts.h"
#include "models/Wording.h"

namespace penstock {
namespace {

QString capitalised(const QString& text)
{
    return text.left(1).toUpper() + text.mid(1);
}

TableRow alertRow(const Alert& alert, const Scope& scope, bool detailed, Time now)
{
    const QString what = alert.project ? nameInScope(alert.title, *alert.project, scope) : alert.title;
    TableRow row{alert.id.text(), {timeCell(alert.created, now), {what}, stateCell(lookOf(alert))}};
    if (detailed) {
        row.cells.insert(row.cells.begin() + 2, TableCell{alert.gist});
        row.cells.push_back({.text = summaryOf(alert).problem, .tone = Tone::Muted});
    }
    return row;
}

TableCell ruleStateCell(const AlertRule& rule)
{
    TableCell cell = stateCell(rule.firingSince             ? StateLook{"Firing", "failed", Tone::Danger}
                                   : rule.problem.isEmpty() ? StateLook{"OK", "completed", Tone::Good}
                                                            : StateLook{"Unchecked", "submitted", Tone::Warning});
    cell.toolTip =
        rule.firingSince && rule.problem.isEmpty() ? "Since " + exactTimeText(*rule.firingSince) : rule.problem;
    return cell;
}

} // namespace

StateLook lookOf(const Alert& alert)
{
    static const std::map<DeliverySummary::Standing, std::pair<QString, Tone>> looks{
        {DeliverySummary::Standing::NotSent, {"skipped", Tone::Muted}},
        {DeliverySummary::Standing::OnItsWay, {"running", Tone::Info}},
        {DeliverySummary::Standing::Retrying, {"submitted", Tone::Warning}},
        {DeliverySummary::Standing::Failed, {"failed", Tone::Danger}},
        {DeliverySummary::Standing::Sent, {"completed", Tone::Good}},
    };
    const DeliverySummary summary = summaryOf(alert);
    const auto& [icon, tone] = looks.at(summary.standing);
    // The shape and colour say whether the rest is retried.
    return {capitalised(summary.text.section(',', 0, 0)), icon, tone};
}

StateLook lookOf(const Delivery& delivery)
{
    StateLook look = lookOf(Alert{.deliveries = {delivery}});
    if (delivery.state != DeliveryState::Waiting)
        look.word = title(delivery.state);
    return look;
}

QString deliveryNote(const Delivery& delivery, Time now)
{
    const QString time = timeText(delivery.time, now);
    if (delivery.state == DeliveryState::Sent)
        return phrase("At {}, for {}", time, delivery.channel);
    if (delivery.state != DeliveryState::Waiting)
        return delivery.problem;
    if (delivery.attempts > 0)
        return phrase("{}\n{} so far; the next is at {}", delivery.problem, counted(delivery.attempts, "attempt"),
                      time);
    return delivery.gathered ? phrase("Goes out at {}, in one message with the alerts around it", time)
                             : "For " + delivery.channel;
}

TableColumns alertColumns(bool detailed)
{
    return detailed ? TableColumns{{"When"}, {"What"}, {"Detail"}, {"Delivery"}, {"Problem"}}
                    : TableColumns{{"When"}, {"What"}, {"Delivery"}};
}

RowSource alertSource(const Scope& scope, bool detailed)
{
    return {[scope](const Engine& engine) { return Alerts(engine).count(scope); },
            [scope, detailed](const Engine& engine, const Page& page) {
                std::vector<TableRow> rows;
                for (const Alert& alert : Alerts(engine).list(scope, page))
                    rows.push_back(alertRow(alert, scope, detailed, engine.clock().now()));
                return rows;
            },
            [scope](const Engine& engine, const QString& key) { return Alerts(engine).position(AlertId(key), scope); }};
}

TableColumns ruleColumns()
{
    return {{"State"}, {"Rule"}, {"Pipeline"}, {"Condition"}};
}

std::vector<TableRow> ruleRows(const Engine& engine, const Scope& scope)
{
    std::vector<TableRow> rows;
    for (const AlertRule& rule : AlertRules(engine).list(scope)) {
        rows.push_back(
            {rule.id.text(),
             {ruleStateCell(rule),
              {.text = rule.name, .toolTip = phrase("{} tells {}", rule.name, rule.channelName), .strong = true},
              {nameInScope(rule.pipelineName, rule.project, scope)},
              {conditionText(rule.condition)}}});
    }
    return rows;
}

TableColumns muteColumns()
{
    return {{"Pipeline"}, {"Until"}};
}

std::vector<TableRow> muteRows(const Engine& engine, const Scope& scope)
{
    std::vector<TableRow> rows;
    for (const PipelineMute& mute : Alerts(engine).mutes(scope)) {
        rows.push_back(
            {mute.pipeline.text(),
             {{nameInScope(mute.pipelineName, mute.project, scope)}, timeCell(mute.until, engine.clock().now())}});
    }
    return rows;
}

} // namespace penstock
