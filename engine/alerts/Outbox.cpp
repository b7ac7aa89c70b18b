#include "engine/alerts/Outbox.h"

#include "engine/alerts/ChannelKind.h"
#include "engine/store/AlertRepository.h"
#include "engine/store/ChannelRepository.h"
#include "engine/store/OutboxRepository.h"
#include "engine/store/RuleRepository.h"

#include <QRegularExpression>

using namespace std::chrono_literals;

namespace penstock {
namespace {

std::vector<AlertTarget> targetsNotIn(std::vector<AlertTarget> targets, const std::vector<AlertTarget>& others)
{
    std::erase_if(targets, [&](const AlertTarget& target) { return std::ranges::count(others, target) > 0; });
    return targets;
}

} // namespace

void Outbox::post(const Alert& alert)
{
    const auto matches = [&](const QString& pattern) {
        return matchesPipeline(pattern, alert.project.value(), alert.pipelineName);
    };
    std::vector<AlertChannel> channels = ChannelRepository(m_transaction).all();
    std::erase_if(channels, [&](const AlertChannel& channel) {
        return !channel.pipelines.isEmpty() && std::ranges::none_of(channel.pipelines, matches);
    });
    post(alert, channels);
}

void Outbox::post(const Alert& alert, const ChannelId& channel)
{
    post(alert, std::vector{ChannelRepository(m_transaction).get(channel)});
}

void Outbox::post(Alert alert, const std::vector<AlertChannel>& channels)
{
    alert.muted = RuleRepository(m_transaction).mutedUntil(alert.pipeline.value(), alert.created).has_value();
    const qint64 number = AlertRepository(m_transaction).add(alert);
    for (const AlertChannel& channel : channels) {
        if (!alert.muted && !channel.targets.empty())
            OutboxRepository(m_transaction).addToMessage(messageFor(channel, alert.created), number);
    }
}

qint64 Outbox::messageFor(const AlertChannel& channel, Time now)
{
    OutboxRepository outbox(m_transaction);
    if (const auto open = outbox.openMessage(channel.id, now, maxGatheredAlerts))
        return *open;
    // The first message of the last minute frees its place when it is a minute old. Until then, alerts are gathered.
    const std::vector<Time> recent = outbox.singleMessages(channel.id, now - 1min, now);
    const auto openUntil =
        std::ssize(recent) < singleMessagesPerMinute ? std::nullopt : std::optional<Time>(recent.front() + 1min);
    const qint64 message =
        outbox.addMessage(QUuid::createUuid().toString(QUuid::WithoutBraces), channel, now, openUntil);
    for (const AlertTarget& target : channel.targets)
        outbox.addDelivery(message, target, {.recipient = shownAddress(target), .time = openUntil.value_or(now)});
    return message;
}

void Outbox::keepTest(const Alert& alert, const AlertChannel& channel)
{
    OutboxRepository outbox(m_transaction);
    const qint64 message = outbox.addMessage(alert.deliveries.front().messageId, channel, alert.created);
    outbox.addToMessage(message, AlertRepository(m_transaction).add(alert));
    for (size_t index = 0; index < channel.targets.size(); ++index)
        outbox.addDelivery(message, channel.targets[index], alert.deliveries.at(index));
}

void Outbox::follow(const AlertChannel& before, const std::vector<AlertTarget>& targets, Time now)
{
    OutboxRepository outbox(m_transaction);
    const std::vector<AlertTarget> gone = targetsNotIn(before.targets, targets);
    const std::vector<AlertTarget> added = targetsNotIn(targets, before.targets);
    for (const AlertTarget& target : gone) {
        const auto ofItsKind = [&](const AlertTarget& other) { return other.kind == target.kind; };
        if (std::ranges::count_if(gone, ofItsKind) == 1 && std::ranges::count_if(added, ofItsKind) == 1) {
            const AlertTarget& successor = *std::ranges::find_if(added, ofItsKind);
            outbox.redirect(before.id, target, successor.address, shownAddress(successor));
        } else {
            outbox.drop(before.id, target, now, "The channel no longer has this recipient.");
        }
    }
    // A message that gathers has its recipients already, so later alerts need a new one.
    if (!gone.empty() || !added.empty())
        outbox.closeMessagesOf(before.id);
    outbox.resumeAll(now);
}

bool matchesPipeline(const QString& pattern, const ProjectId& project, const QString& pipelineName)
{
    const QRegularExpression shape(QRegularExpression::anchoredPattern(
                                       QRegularExpression::escape(pattern).replace("\\*", ".*").replace("\\?", ".")),
                                   QRegularExpression::CaseInsensitiveOption);
    return pipelineName.contains(shape)
        || (pattern.contains('/') && (project.text() + '/' + pipelineName).contains(shape));
}

} // namespace penstock
