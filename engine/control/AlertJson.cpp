#include "engine/control/AlertJson.h"

#include "engine/alerts/AlertText.h"
#include "engine/alerts/ChannelKind.h"
#include "engine/control/Json.h"

namespace penstock {

Json toJson(const MailServer& server)
{
    return Json::object({{"url", server.url},
                         {"from", server.from},
                         {"user", textOrNull(server.user)},
                         {"passwordSecret", textOrNull(server.passwordSecret)},
                         {"caFile", textOrNull(server.caFile)}});
}

Json toJson(const AlertChannel& channel)
{
    return Json::object({{"id", channel.id},
                         {"name", channel.name},
                         {"emails", shownAddressesOf(channel, emailKind)},
                         {"webhook", textOrNull(shownAddressesOf(channel, webhookKind).value(0))},
                         {"pipelines", channel.pipelines}});
}

Json toJson(const AlertRule& rule)
{
    return Json::object({{"id", rule.id},
                         {"name", rule.name},
                         {"created", rule.created},
                         {"pipelineId", rule.pipeline},
                         {"pipelineName", rule.pipelineName},
                         {"channel", rule.channelName},
                         {"kind", rule.condition.kind},
                         {"duration", textOrNull(shortDurationText(rule.condition.duration))},
                         {"expression", textOrNull(rule.condition.expression)},
                         {"state", stateText(rule)},
                         {"firingSince", rule.firingSince},
                         {"problem", textOrNull(rule.problem)}});
}

Json toJson(const PipelineMute& mute)
{
    return Json::object({{"pipelineId", mute.pipeline}, {"pipelineName", mute.pipelineName}, {"until", mute.until}});
}

Json toJson(const Delivery& delivery)
{
    const bool waits = delivery.state == DeliveryState::Waiting;
    return Json::object({{"channel", delivery.channel},
                         {"kind", delivery.kind},
                         {"recipient", delivery.recipient},
                         {"messageId", delivery.messageId},
                         {"gathered", delivery.gathered},
                         {"state", delivery.state},
                         {"attempts", delivery.attempts},
                         {"nextAttempt", waits ? Json(delivery.time) : Json()},
                         {"ended", waits ? Json() : Json(delivery.time)},
                         {"error", textOrNull(delivery.problem)}});
}

Json toJson(const Alert& alert)
{
    return Json::object({{"id", alert.id},
                         {"kind", alert.kind},
                         {"created", alert.created},
                         {"projectId", alert.project},
                         {"pipelineId", alert.pipeline},
                         {"pipelineName", textOrNull(alert.pipelineName)},
                         {"jobId", alert.job},
                         {"rule", textOrNull(alert.rule)},
                         {"title", alert.title},
                         {"text", alert.text},
                         {"muted", alert.muted},
                         {"deliveries", alert.deliveries}});
}

} // namespace penstock
