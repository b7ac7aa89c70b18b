#include "engine/store/OutboxRepository.h"

namespace penstock {
namespace {

constexpr auto waitingForTarget = " where state = 'waiting' and kind = ?1 and address = ?2";
constexpr auto withinChannel = " and (select channel_id from alert_messages m where m.seq = message) = ?3";

} // namespace

qint64 OutboxRepository::addMessage(const QString& id, const AlertChannel& channel, Time now,
                                    std::optional<Time> openUntil)
{
    return m_transaction
        .column<qint64>("insert into alert_messages (id, channel_id, channel_name, created, gathers, open_until) "
                        "values (?, ?, ?, ?, ?, ?) returning seq",
                        {id, channel.id, channel.name, now, openUntil.has_value(), openUntil})
        .front();
}

void OutboxRepository::addToMessage(qint64 message, qint64 alert)
{
    m_transaction.execute("insert into alert_contents (message, alert) values (?, ?)", {message, alert});
}

void OutboxRepository::addDelivery(qint64 message, const AlertTarget& target, const Delivery& delivery)
{
    m_transaction.execute("insert into alert_deliveries (message, kind, address, recipient, state, attempts, time, "
                          "problem) values (?, ?, ?, ?, ?, ?, ?, ?)",
                          {message, target.kind, target.address, delivery.recipient, delivery.state, delivery.attempts,
                           delivery.time, delivery.problem});
}

std::vector<Time> OutboxRepository::singleMessages(const ChannelId& channel, Time from, Time to)
{
    return m_transaction.column<Time>(
        "select m.created from alert_messages m join alert_contents on message = m.seq join alerts a on a.seq = alert "
        "where channel_id = ? and gathers = 0 and m.created > ? and m.created <= ? and kind <> 'test' "
        "order by m.created",
        {channel, from, to});
}

std::optional<qint64> OutboxRepository::openMessage(const ChannelId& channel, Time now, qint64 capacity)
{
    return m_transaction.value<qint64>("select seq from alert_messages where channel_id = ? and open_until > ? "
                                       "and (select count(*) from alert_contents where message = seq) < ?",
                                       {channel, now, capacity});
}

void OutboxRepository::close(qint64 message)
{
    m_transaction.execute("update alert_messages set open_until = null where seq = ?", {message});
}

void OutboxRepository::closeMessagesOf(const ChannelId& channel)
{
    m_transaction.execute("update alert_messages set open_until = null where channel_id = ? and open_until is not null",
                          {channel});
}

std::vector<std::pair<AlertTarget, Time>> OutboxRepository::waitingTargets()
{
    return m_transaction.all("select kind, address, min(time) from alert_deliveries where state = 'waiting' "
                             "group by kind, address order by 3",
                             {}, [](Statement& row) {
                                 std::pair<AlertTarget, Time> waiting;
                                 row.read(waiting.first.kind, waiting.first.address, waiting.second);
                                 return waiting;
                             });
}

std::optional<WaitingDelivery> OutboxRepository::next(const AlertTarget& target, Time now)
{
    Statement row = m_transaction.query(
        phrase("select d.seq, message, id, channel_name, created, open_until is not null, attempts "
               "from alert_deliveries d join alert_messages m on m.seq = message "
               "where d.seq = (select min(seq) from alert_deliveries indexed by waiting_alert_deliveries{} "
               "and time <= ?3)",
               waitingForTarget),
        {target.kind, target.address, now});
    if (!row.next())
        return std::nullopt;
    WaitingDelivery delivery;
    row.read(delivery.number, delivery.message, delivery.messageId, delivery.channel, delivery.created, delivery.isOpen,
             delivery.attempts);
    return delivery;
}

bool OutboxRepository::hasUntriedOrDue(Time time)
{
    return m_transaction
        .value<bool>("select true from alert_deliveries where state = 'waiting' and (attempts = 0 or time <= ?)",
                     {time})
        .has_value();
}

void OutboxRepository::recordAttempt(qint64 delivery, DeliveryState state, Time time, const QString& problem,
                                     bool refused)
{
    m_transaction.execute("update alert_deliveries set state = ?2, time = ?3, problem = ?4, refused = ?5, "
                          "attempts = attempts + 1 where seq = ?1 and (state = 'waiting' or ?2 = 'sent')",
                          {delivery, state, time, problem, refused});
}

void OutboxRepository::postpone(const AlertTarget& target, Time now, Time until, const QString& problem)
{
    m_transaction.execute(phrase("update alert_deliveries set time = ?4, problem = ?5, refused = 0, "
                                 "attempts = attempts + 1{} and time <= ?3",
                                 waitingForTarget),
                          {target.kind, target.address, now, until, problem});
}

void OutboxRepository::resume(const AlertTarget& target, Time now)
{
    m_transaction.execute(
        phrase("update alert_deliveries set time = ?3{} and time > ?3 and attempts > 0 and not refused",
               waitingForTarget),
        {target.kind, target.address, now});
}

qint64 OutboxRepository::resumeAll(Time now)
{
    return m_transaction.execute("update alert_deliveries set time = ? where state = 'waiting' and attempts > 0",
                                 {now});
}

qint64 OutboxRepository::revive(qint64 alert, Time now)
{
    return m_transaction.execute("update alert_deliveries set state = 'waiting', time = ? "
                                 "where state in ('waiting', 'failed') and attempts > 0 "
                                 "and message in (select message from alert_contents where alert = ?)",
                                 {now, alert});
}

void OutboxRepository::redirect(const ChannelId& channel, const AlertTarget& from, const QString& address,
                                const QString& recipient)
{
    m_transaction.execute(
        phrase("update alert_deliveries set address = ?4, recipient = ?5{}{}", waitingForTarget, withinChannel),
        {from.kind, from.address, channel, address, recipient});
}

void OutboxRepository::drop(const ChannelId& channel, const AlertTarget& target, Time now, const QString& why)
{
    m_transaction.execute(phrase("update alert_deliveries set state = 'dropped', time = ?4, problem = ?5{}{}",
                                 waitingForTarget, withinChannel),
                          {target.kind, target.address, channel, now, why});
}

} // namespace penstock
