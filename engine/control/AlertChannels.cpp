#include "engine/control/AlertChannels.h"

#include "engine/alerts/Addresses.h"
#include "engine/alerts/AlertText.h"
#include "engine/alerts/MailChannel.h"
#include "engine/alerts/Outbox.h"
#include "engine/control/Pipelines.h"
#include "engine/core/Lookup.h"
#include "engine/core/Names.h"
#include "engine/store/AlertRepository.h"
#include "engine/store/ChannelRepository.h"
#include "engine/store/OutboxRepository.h"
#include "engine/store/RuleRepository.h"

#include <QFileInfo>
#include <QThreadPool>

namespace penstock {

std::vector<AlertChannel> AlertChannels::list()
{
    auto transaction = m_context.store.read();
    return ChannelRepository(transaction).all();
}

AlertChannel AlertChannels::find(const QString& reference)
{
    return lookUp("channel", reference, list(), [](const AlertChannel& channel) {
        return Handle{channel.id.text(), {channel.name}};
    });
}

AlertChannel AlertChannels::save(AlertChannel channel)
{
    checkName("channel name", channel.name);
    for (const QString& pattern : channel.pipelines)
        checkName("pipeline pattern", pattern);
    auto transaction = m_context.store.write();
    for (const AlertTarget& target : channel.targets) {
        if (const QString secret = channelKind(target.kind).secretOf(target.address); !secret.isEmpty())
            SecretStore(m_context.store.workspace()).info(secret);
    }
    ChannelRepository channels(transaction);
    for (const AlertChannel& other : channels.all()) {
        if (other.name == channel.name && other.id != channel.id)
            throw Refused(phrase("There is already a channel named {}.", channel.name));
    }
    if (channel.id.text().isEmpty()) {
        channel.id = ChannelId::generate();
    } else {
        Outbox(transaction).follow(channels.get(channel.id), channel.targets, m_context.clock.now());
    }
    channels.save(channel);
    transaction.commit();
    return channel;
}

void AlertChannels::remove(const ChannelId& id)
{
    auto transaction = m_context.store.write();
    const AlertChannel channel = ChannelRepository(transaction).get(id);
    if (id == defaultChannel())
        throw Refused(phrase("The channel {} cannot be deleted. With no addresses, it sends nothing.", channel.name));
    for (const AlertRule& rule : RuleRepository(transaction).in({})) {
        if (rule.channel == id)
            throw Refused(phrase("The rule {} uses the channel {}. Delete the rule first.", rule.name, channel.name));
    }
    Outbox(transaction).follow(channel, {}, m_context.clock.now());
    ChannelRepository(transaction).remove(id);
    transaction.commit();
}

QStringList AlertChannels::unmatchedPatterns(const AlertChannel& channel)
{
    QStringList patterns = channel.pipelines;
    for (const Pipeline& pipeline : Pipelines(m_context).list({}))
        patterns.removeIf([&](const QString& each) { return matchesPipeline(each, pipeline.project, pipeline.name); });
    return patterns;
}

Alert AlertChannels::test(const AlertChannel& channel, const std::stop_token& stop)
{
    const SendSettings settings{mailServer(), SecretStore(m_context.store.workspace())};
    if (channel.targets.empty()) {
        throw Refused(phrase("The channel has nobody to send to. Give it a mail address or a webhook.{}",
                             settings.mailServer ? "" : " Mail also needs a mail server, and none is set."));
    }
    Alert alert = testAlert(channel, m_context.clock.now());
    const AlertMessage message{alert.id.text(), channel.name, {alert}};
    alert.deliveries.resize(channel.targets.size());
    QThreadPool senders;
    senders.setMaxThreadCount(10);
    for (size_t index = 0; index < channel.targets.size(); ++index) {
        senders.start([&, &target = channel.targets[index], &delivery = alert.deliveries[index]] {
            try {
                const SendOutcome outcome = sendMessage(message, target, settings, stop);
                const bool isSent = outcome.result == SendOutcome::Result::Sent;
                delivery = {.recipient = shownAddress(target),
                            .messageId = message.id,
                            .state = isSent ? DeliveryState::Sent : DeliveryState::Failed,
                            .attempts = 1,
                            .time = m_context.clock.now(),
                            .problem = outcome.problem};
            } catch (const Canceled&) {
                // Thrown again below.
            }
        });
    }
    senders.waitForDone();
    if (stop.stop_requested())
        throw Canceled();

    auto transaction = m_context.store.write();
    Outbox(transaction).keepTest(alert, channel);
    transaction.commit();
    return AlertRepository(transaction).get(alert.id);
}

std::optional<MailServer> AlertChannels::mailServer()
{
    auto transaction = m_context.store.read();
    return ChannelRepository(transaction).mailServer();
}

MailServer AlertChannels::setMailServer(MailServer server, const QString& password)
{
    server.url = parseMailServerUrl(server.url);
    server.from = parseAddress(server.from);
    if (!password.isEmpty() && server.passwordSecret.isEmpty())
        server.passwordSecret = "smtp-password";
    if (server.user.isEmpty() != server.passwordSecret.isEmpty())
        throw Invalid("Give both a user name and a password, or neither.");
    if (!server.user.isEmpty())
        checkName("user name", server.user);
    if (!server.caFile.isEmpty()) {
        if (!QFileInfo(server.caFile).isFile())
            throw Invalid({server.caFile}, "There is no such certificate file.");
        server.caFile = QFileInfo(server.caFile).absoluteFilePath();
    }

    auto transaction = m_context.store.write();
    SecretStore secrets(m_context.store.workspace());
    if (!password.isEmpty())
        secrets.set(server.passwordSecret, password);
    else if (!server.user.isEmpty())
        secrets.info(server.passwordSecret);
    ChannelRepository(transaction).setMailServer(server);
    OutboxRepository(transaction).resumeAll(m_context.clock.now());
    transaction.commit();
    return server;
}

void AlertChannels::removeMailServer()
{
    auto transaction = m_context.store.write();
    ChannelRepository(transaction).setMailServer({});
    transaction.commit();
}

void checkAlertsCanSpare(Transaction& transaction, const QString& secret)
{
    ChannelRepository channels(transaction);
    if (const auto server = channels.mailServer(); server && server->passwordSecret == secret)
        throw Refused(phrase("The secret {} is the mail server's password. Change the mail server first.", secret));
    for (const AlertChannel& channel : channels.all()) {
        for (const AlertTarget& target : channel.targets) {
            if (channelKind(target.kind).secretOf(target.address) == secret)
                throw Refused(phrase("The channel {} uses the secret {}. Change that first.", channel.name, secret));
        }
    }
}

} // namespace penstock
