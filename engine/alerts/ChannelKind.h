#pragma once

#include "engine/core/Alert.h"
#include "engine/secrets/SecretStore.h"

#include <stop_token>

namespace penstock {

/// What came of one attempt to send.
struct SendOutcome {
    enum class Result {
        Sent,
        Unreachable, ///< No message would get through now.
        Deferred, ///< The server asks for this one later.
        Refused,
    };

    Result result = Result::Sent;
    QString problem;
};

/// The workspace's settings that sending needs.
struct SendSettings {
    std::optional<MailServer> mailServer;
    SecretStore secrets;
};

/// One way to reach people. A new one is a source file, and a line in `channelKind`.
class ChannelKind {
public:
    virtual ~ChannelKind() = default;

    /// The addresses in what a user typed. Throws Invalid.
    virtual QStringList parse(const QString& text) const = 0;
    /// The address without what is secret in it.
    virtual QString shown(const QString& address) const { return address; }
    /// The name of the secret that the address stands for, if it does.
    virtual QString secretOf(const QString&) const { return {}; }
    /// Waits for the server. May throw an Error for what is not set up.
    virtual SendOutcome send(const AlertMessage& message, const QString& address, const SendSettings& settings,
                             const std::stop_token& stop) const = 0;
};

constexpr auto emailKind = "email";
constexpr auto webhookKind = "webhook";
const ChannelKind& channelKind(const QString& name);

/// Sends by the target's kind. The problem is one line with no secret in it. Throws only Canceled.
SendOutcome sendMessage(const AlertMessage& message, const AlertTarget& target, const SendSettings& settings,
                        const std::stop_token& stop);

QString shownAddress(const AlertTarget& target);
QStringList addressesOf(const AlertChannel& channel, const QString& kind);
QStringList shownAddressesOf(const AlertChannel& channel, const QString& kind);
/// Replaces the channel's targets of one kind by those in what a user typed. Throws Invalid.
void setAddresses(AlertChannel& channel, const QString& kind, const QString& text);

} // namespace penstock
