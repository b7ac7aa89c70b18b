#include "engine/alerts/WebhookChannel.h"

#include "engine/alerts/AlertText.h"
#include "engine/alerts/Transfer.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QRegularExpression>

namespace penstock {
namespace {

QUrl webhookUrl(const QString& text)
{
    QUrl url(text.trimmed());
    if (!url.isValid() || !QStringList{"http", "https"}.contains(url.scheme()) || url.host().isEmpty()
        || text.simplified().contains(' '))
        throw Invalid("A webhook is one URL, like https://chat.example.com/hooks/abc, or secret:NAME for a secret "
                      "that holds one.");
    if (url.path() == "/***")
        throw Invalid("This is the webhook as it is shown, with its path hidden. Give the whole URL.");
    return url;
}

/// Servers repeat what they were asked for in their errors.
SecretMask maskOfUrl(const QUrl& url)
{
    constexpr qsizetype shortestToken = 8;
    static const QRegularExpression separator("[/?&=]");
    SecretMask mask;
    mask.add(url.password());
    for (const auto form : {QUrl::FullyEncoded, QUrl::PrettyDecoded}) {
        const QString tail = url.toString(QUrl::FormattingOptions(form) | QUrl::RemoveScheme | QUrl::RemoveAuthority);
        if (tail.size() > 1)
            mask.add(tail);
        for (const QString& part : tail.split(separator)) {
            if (part.size() >= shortestToken)
                mask.add(part);
        }
    }
    return mask;
}

QByteArray composeJson(const AlertMessage& message)
{
    const auto orNull = [](const QString& text) { return text.isEmpty() ? QJsonValue() : QJsonValue(text); };
    QJsonArray alerts;
    for (const Alert& alert : message.alerts) {
        alerts << QJsonObject{{"id", alert.id.text()},
                              {"kind", word(alert.kind)},
                              {"created", isoText(alert.created)},
                              {"title", alert.title},
                              {"pipeline", orNull(alert.pipelineName)},
                              {"rule", orNull(alert.rule)},
                              {"loggingUrl", orNull(alert.job ? jobUrl(*alert.job) : QString())}};
    }
    return QJsonDocument(QJsonObject{{"text", textOf(message)},
                                     {"title", titleOf(message)},
                                     {"messageId", message.id},
                                     {"alerts", alerts}})
        .toJson(QJsonDocument::Compact);
}

SendOutcome webhookOutcome(const TransferResult& result)
{
    using Result = SendOutcome::Result;
    // A server that has said yes has the message, whatever becomes of the rest of its answer.
    if (result.status / 100 == 2)
        return {};
    if (result.fault != TransferResult::Fault::None)
        return {Result::Unreachable, "The webhook cannot be reached. " + result.detail};
    const bool isForNow = result.status >= 500 || result.status == 408 || result.status == 429;
    return {isForNow ? Result::Deferred : Result::Refused,
            phrase("The webhook answered with status {}. {}", result.status,
                   result.status / 100 == 3 ? "Redirects are not followed." : result.reply)};
}

class WebhookChannel : public ChannelKind {
public:
    QStringList parse(const QString& text) const override
    {
        const QString address = text.trimmed();
        if (address.isEmpty())
            return {};
        if (const QString secret = secretOf(address); !secret.isEmpty())
            SecretStore::checkName(secret);
        else
            webhookUrl(address);
        return {address};
    }

    QString shown(const QString& address) const override
    {
        if (!secretOf(address).isEmpty())
            return address;
        return QUrl(address).toString(QUrl::RemoveUserInfo | QUrl::RemovePath | QUrl::RemoveQuery
                                      | QUrl::RemoveFragment)
            + "/***";
    }

    QString secretOf(const QString& address) const override
    {
        return address.startsWith("secret:") ? address.section(':', 1) : QString();
    }

    SendOutcome send(const AlertMessage& message, const QString& address, const SendSettings& settings,
                     const std::stop_token& stop) const override
    {
        const QString secret = secretOf(address);
        const Transfer transfer{.url = webhookUrl(secret.isEmpty() ? address : settings.secrets.value(secret)),
                                .body = composeJson(message),
                                .httpHeaders = {"Content-Type: application/json", "Idempotency-Key: " + message.id}};
        TransferResult result = perform(transfer, stop);
        result.reply = maskOfUrl(transfer.url).apply(result.reply);
        return webhookOutcome(result);
    }
};

} // namespace

const ChannelKind& webhookChannel()
{
    static const WebhookChannel kind;
    return kind;
}

} // namespace penstock
