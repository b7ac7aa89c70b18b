#include "app/cli/AlertOutput.h"
#include "app/cli/Background.h"
#include "app/cli/Common.h"
#include "engine/alerts/AlertText.h"
#include "engine/control/AlertJson.h"
#include "engine/control/Alerting.h"
#include "engine/control/Alerts.h"

namespace penstock::cli {
namespace {

void listAlerts(Invocation& call)
{
    const Scope scope = alertScope(call);
    qint64 left = call.number("--limit").value_or(std::numeric_limits<int>::max());
    Listing listing(call, {"ID", "CREATED", "WHAT", "DELIVERY", "NOTE"});
    qint64 lastShown = std::numeric_limits<qint64>::max(); // A new alert pushes others onto the next page.
    for (Page page; left > 0; page.offset += page.limit) {
        const std::vector<Alert> alerts = Alerts(call.engine()).list(scope, page);
        for (const Alert& alert : alerts) {
            if (alert.number >= lastShown || left-- <= 0)
                continue;
            lastShown = alert.number;
            const DeliverySummary summary = summaryOf(alert);
            listing.add(alert.id.text(), toJson(alert),
                        {alert.id.brief(), localText(alert.created), alert.title, summary.text, summary.problem});
        }
        if (std::ssize(alerts) < page.limit)
            break;
    }
    listing.finish("No alerts.");
}

void showAlert(Invocation& call)
{
    const Alert alert = Alerts(call.engine()).find(call.text("ALERT"));
    call.result(alert.id.text(), toJson(alert), [&] {
        print(phrase("{}\n\n{}\n\nDelivery: {}", alert.title, alert.text, summaryOf(alert).text));
        if (!alert.deliveries.empty())
            printDeliveries(alert);
    });
}

void retryAlerts(Invocation& call)
{
    Alerts alerts(call.engine());
    const auto id = call.has("--alert") ? std::optional(alerts.find(call.text("--alert")).id) : std::nullopt;
    const qint64 count = alerts.retry(id);
    ensureAlertsGoOut(call);
    call.result(QString::number(count), Json::object({{"deliveries", count}}),
                count == 0 ? "Nothing waits for another try." : phrase("Trying {} again.", counted(count, "message")));
}

void mutePipeline(Invocation& call)
{
    if (!call.has("--for"))
        throw WrongUsage("Say for how long, like --for 2h.");
    const PipelineMute mute = Alerts(call.engine()).mute(givenPipeline(call).id, parseDuration(call.text("--for")));
    call.result(
        mute.pipeline.text(), toJson(mute),
        phrase("Muted {} until {}. Its alerts are listed, not sent.", mute.pipelineName, localText(mute.until)));
}

void unmutePipeline(Invocation& call)
{
    const Pipeline pipeline = givenPipeline(call);
    Alerts(call.engine()).unmute(pipeline.id);
    call.result(pipeline.id.text(), toJson(pipeline), phrase("Alerts of {} are sent from now on.", pipeline.name));
}

void listMutes(Invocation& call)
{
    Listing listing(call, {"PIPELINE", "PROJECT", "UNTIL"});
    for (const PipelineMute& mute : Alerts(call.engine()).mutes(alertScope(call)))
        listing.add(mute.pipeline.text(), toJson(mute),
                    {mute.pipelineName, mute.project.text(), localText(mute.until)});
    listing.finish("No pipeline is muted.");
}

} // namespace

Commands alertCommands()
{
    return {
        {"alert", "Alerts: who is told of failures, and of what else."},
        {"alert list",
         "Lists the alerts of all projects with their delivery, newest first.",
         "--limit 20",
         {},
         {{"--limit", "N", "At most this many"}},
         listAlerts},
        {"alert show",
         "Shows an alert, and its delivery to each recipient.",
         "1a2b3c4d",
         {{"ALERT", "The alert's ID, or the start of it"}},
         {},
         showAlert},
        {"alert retry",
         "Tries again now what could not be delivered.",
         "",
         {},
         {{"--alert", "ALERT", "Only this alert, also where it was given up"}},
         retryAlerts},
        {"alert mute",
         "Keeps a pipeline's alerts from being sent for a time.",
         "purchases --for 2h",
         {pipelineArgument()},
         {{"--for", "TIME", "How long, such as 30m, 2h or 7d"}},
         mutePipeline},
        {"alert unmute", "Ends a mute early.", "purchases", {pipelineArgument()}, {}, unmutePipeline},
        {"alert muted", "Lists the pipelines that are muted.", "", {}, {}, listMutes},
        {.path = sendAlertsCommand,
         .summary = "Sends the alerts that wait, and ends.",
         .run =
             [](Invocation& call) {
                 const std::stop_token stop = call.interruption().token();
                 sendWaitingAlerts(call.engine(), stop);
             },
         .hidden = true},
    };
}

} // namespace penstock::cli
