#pragma once

#include "engine/core/Alert.h"
#include "engine/store/Store.h"

namespace penstock {

/// A delivery that waits, as its sender sees it.
struct WaitingDelivery {
    qint64 number = 0;
    qint64 message = 0;
    QString messageId;
    QString channel;
    Time created;
    bool isOpen = false; ///< Alerts may still join its message.
    int attempts = 0;
};

/// The messages that alerts are sent in, and the delivery of each to each target. Both are known by number.
class OutboxRepository : public Repository {
public:
    using Repository::Repository;

    /// With `openUntil`, it is one that gathers.
    qint64 addMessage(const QString& id, const AlertChannel& channel, Time now, std::optional<Time> openUntil = {});
    void addToMessage(qint64 message, qint64 alert);
    void addDelivery(qint64 message, const AlertTarget& target, const Delivery& delivery);
    /// When the channel's messages of one alert each were made within (from, to], oldest first. Tests do not count.
    std::vector<Time> singleMessages(const ChannelId& channel, Time from, Time to);
    /// A message that still gathers, and holds fewer than `capacity` alerts.
    std::optional<qint64> openMessage(const ChannelId& channel, Time now, qint64 capacity);
    void close(qint64 message);
    void closeMessagesOf(const ChannelId& channel);

    /// Each target that something waits for, with the time when that is due. The earliest comes first.
    std::vector<std::pair<AlertTarget, Time>> waitingTargets();
    /// The oldest that is due.
    std::optional<WaitingDelivery> next(const AlertTarget& target, Time now);
    /// Whether anything that waits has never been tried, or was due by `time`.
    bool hasUntriedOrDue(Time time);

    /// Counts an attempt. `time` is that of the next one, or of the end.
    void recordAttempt(qint64 delivery, DeliveryState state, Time time, const QString& problem, bool refused);
    /// Counts an attempt for all that is due for the target, and moves it to `until`.
    void postpone(const AlertTarget& target, Time now, Time until, const QString& problem);
    /// Makes due what is put off for the target, unless that was refused.
    void resume(const AlertTarget& target, Time now);
    /// Makes due all that is put off. Returns how many deliveries those are.
    qint64 resumeAll(Time now);
    /// As above for one alert, with what was given up.
    qint64 revive(qint64 alert, Time now);

    /// These two act on what waits in one channel for one target.
    void redirect(const ChannelId& channel, const AlertTarget& from, const QString& address, const QString& recipient);
    void drop(const ChannelId& channel, const AlertTarget& target, Time now, const QString& why);
};

} // namespace penstock
