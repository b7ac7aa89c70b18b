#pragma once

#include "engine/core/Alert.h"
#include "engine/store/Store.h"

namespace penstock {

/// Stored alert channels, and the mail server that they share.
class ChannelRepository : public Repository {
public:
    using Repository::Repository;

    /// Creates or replaces.
    void save(const AlertChannel& channel);
    AlertChannel get(const ChannelId& id);
    /// Newest first.
    std::vector<AlertChannel> all();
    void remove(const ChannelId& id);

    std::optional<MailServer> mailServer();
    void setMailServer(const std::optional<MailServer>& server);
};

} // namespace penstock
