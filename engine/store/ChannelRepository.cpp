#include "engine/store/ChannelRepository.h"

#include "engine/store/JsonColumns.h"

namespace penstock {
namespace {

std::vector<AlertChannel> channelsWhere(Transaction& transaction, const QString& condition, const Cells& values)
{
    const auto readTarget = [](Statement& row) { return AlertTarget{row.take<QString>(), row.take<QString>()}; };
    return transaction.all(
        "select id, name, pipelines from alert_channels where " + condition, values, [&](Statement& row) {
            AlertChannel channel;
            row.read(channel.id, channel.name);
            channel.pipelines = column::toList(row.take<QString>());
            channel.targets =
                transaction.all("select kind, address from alert_targets where channel_id = ? order by rowid",
                                {channel.id}, readTarget);
            return channel;
        });
}

} // namespace

void ChannelRepository::save(const AlertChannel& channel)
{
    m_transaction.execute("insert into alert_channels (id, name, pipelines) values (?1, ?2, ?3) "
                          "on conflict (id) do update set name = ?2, pipelines = ?3",
                          {channel.id, channel.name, column::from(channel.pipelines)});
    m_transaction.execute("delete from alert_targets where channel_id = ?", {channel.id});
    for (const AlertTarget& target : channel.targets) {
        m_transaction.execute("insert into alert_targets (channel_id, kind, address) values (?, ?, ?)",
                              {channel.id, target.kind, target.address});
    }
}

AlertChannel ChannelRepository::get(const ChannelId& id)
{
    return theOne(channelsWhere(m_transaction, "id = ?", {id}), "channel", id);
}

std::vector<AlertChannel> ChannelRepository::all()
{
    return channelsWhere(m_transaction, "true order by rowid desc", {});
}

void ChannelRepository::remove(const ChannelId& id)
{
    m_transaction.execute("delete from alert_channels where id = ?", {id});
}

std::optional<MailServer> ChannelRepository::mailServer()
{
    Statement row = m_transaction.query("select url, sender, user, password_secret, ca_file from mail_server");
    if (!row.next())
        return std::nullopt;
    MailServer server;
    row.read(server.url, server.from, server.user, server.passwordSecret, server.caFile);
    return server;
}

void ChannelRepository::setMailServer(const std::optional<MailServer>& server)
{
    m_transaction.execute("delete from mail_server");
    if (server) {
        m_transaction.execute("insert into mail_server values (1, ?, ?, ?, ?, ?)",
                              {server->url, server->from, server->user, server->passwordSecret, server->caFile});
    }
}

} // namespace penstock
