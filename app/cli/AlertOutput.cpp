#include "app/cli/AlertOutput.h"

#include "app/cli/Background.h"
#include "engine/alerts/AlertText.h"
#include "engine/control/Alerts.h"

namespace penstock::cli {

void printDeliveries(const Alert& alert)
{
    Table table({"RECIPIENT", "CHANNEL", "STATE", "ATTEMPTS", "TIME", "NOTE"}, {false, false, false, true});
    for (const Delivery& delivery : alert.deliveries) {
        const QString time = (delivery.state == DeliveryState::Waiting ? "due " : "") + localText(delivery.time);
        table.add({delivery.recipient, delivery.channel, word(delivery.state), QString::number(delivery.attempts), time,
                   delivery.problem});
    }
    table.finish();
}

void sendAlertsOf(Invocation& call, const JobId& job)
{
    // Another process sends, so that a slow server neither keeps this one nor has its message cut off.
    if (!ensureAlertsGoOut(call))
        return;
    constexpr std::chrono::seconds patience(2);
    for (const Alert& alert : Alerts(call.engine()).awaitFirstAttempts(job, patience, call.interruption().token())) {
        if (!alert.deliveries.empty())
            call.remark(phrase("Alert \"{}\": {}.", alert.title, summaryOf(alert).text));
        for (const Delivery& delivery : alert.deliveries) {
            if (!delivery.problem.isEmpty())
                call.remark(phrase("  {}: {}", delivery.recipient, delivery.problem));
        }
        if (summaryOf(alert).standing == DeliverySummary::Standing::Retrying)
            call.remark("  The console, penstock serve or a later run tries again.");
    }
}

Scope alertScope(Invocation& call)
{
    return call.has("--scope") ? Scope(call.project()) : Scope();
}

} // namespace penstock::cli
