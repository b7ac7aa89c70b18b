#include "engine/alerts/ChannelKind.h"

#include "engine/alerts/AlertText.h"
#include "engine/alerts/MailChannel.h"
#include "engine/alerts/WebhookChannel.h"

namespace penstock {

const ChannelKind& channelKind(const QString& name)
{
    static const std::map<QString, const ChannelKind&> kinds{
        {emailKind, mailChannel()},
        {webhookKind, webhookChannel()},
    };
    return kinds.at(name);
}

SendOutcome sendMessage(const AlertMessage& message, const AlertTarget& target, const SendSettings& settings,
                        const std::stop_token& stop)
{
    constexpr qsizetype longestProblem = 400;
    SendOutcome outcome;
    try {
        outcome = channelKind(target.kind).send(message, target.address, settings, stop);
    } catch (const Canceled&) {
        throw;
    } catch (const Error& error) {
        outcome = {SendOutcome::Result::Unreachable, error.message()};
    }
    if (!outcome.problem.isEmpty())
        outcome.problem = shortened(oneLine(maskOfAll(settings.secrets).apply(outcome.problem)), longestProblem);
    return outcome;
}

QString shownAddress(const AlertTarget& target)
{
    return channelKind(target.kind).shown(target.address);
}

QStringList addressesOf(const AlertChannel& channel, const QString& kind)
{
    QStringList addresses;
    for (const AlertTarget& target : channel.targets) {
        if (target.kind == kind)
            addresses << target.address;
    }
    return addresses;
}

QStringList shownAddressesOf(const AlertChannel& channel, const QString& kind)
{
    QStringList addresses = addressesOf(channel, kind);
    for (QString& address : addresses)
        address = shownAddress({kind, address});
    return addresses;
}

void setAddresses(AlertChannel& channel, const QString& kind, const QString& text)
{
    const QStringList addresses = channelKind(kind).parse(text);
    std::erase_if(channel.targets, [&](const AlertTarget& target) { return target.kind == kind; });
    for (const QString& address : addresses)
        channel.targets.push_back({kind, address});
    std::ranges::stable_sort(channel.targets, {}, &AlertTarget::kind);
}

} // namespace penstock
