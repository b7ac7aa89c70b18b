#pragma once

#include "engine/control/Context.h"
#include "engine/core/Alert.h"

#include <stop_token>

namespace penstock {

class Transaction;

/// The workspace's alert channels and its mail server. `setAddresses` fills a channel from what a user typed.
class AlertChannels {
public:
    explicit AlertChannels(Context context)
        : m_context(context)
    {
    }

    /// Newest first.
    std::vector<AlertChannel> list();
    /// By ID, name or unique ID prefix.
    AlertChannel find(const QString& reference);
    /// Creates a channel that has no ID yet, and replaces one that has.
    AlertChannel save(AlertChannel channel);
    /// Drops what it has not delivered. Refused for the default channel, and for one that a rule uses.
    void remove(const ChannelId& id);
    /// The channel's patterns that no pipeline matches now.
    QStringList unmatchedPatterns(const AlertChannel& channel);

    /// Sends a test to each target of a channel that need not be saved, once, and waits for the results.
    Alert test(const AlertChannel& channel, const std::stop_token& stop = {});

    std::optional<MailServer> mailServer();
    /// A `password` is kept as the secret that the server names, by default `smtp-password`.
    MailServer setMailServer(MailServer server, const QString& password = {});
    void removeMailServer();

private:
    Context m_context;
};

/// Throws Refused if the mail server or a channel needs that secret.
void checkAlertsCanSpare(Transaction& transaction, const QString& secret);

} // namespace penstock
