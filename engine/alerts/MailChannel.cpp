#include "engine/alerts/MailChannel.h"

#include "engine/alerts/Addresses.h"
#include "engine/alerts/AlertText.h"
#include "engine/alerts/Transfer.h"

#include <QRegularExpression>

namespace penstock {
namespace {

constexpr qsizetype maxAddresses = 100;

/// As it is where that is safe, else as the encoded words of RFC 2047.
QByteArray headerText(const QString& text)
{
    static const QRegularExpression needsEncoding(R"([^ -~]|=\?)");
    if (!text.contains(needsEncoding))
        return text.toLatin1();
    // Nine characters are at most 36 bytes, which keeps a line within its limit.
    static const QRegularExpression piece(".{1,9}");
    QByteArrayList words;
    for (const auto& match : piece.globalMatch(text))
        words << "=?UTF-8?B?" + match.captured().toUtf8().toBase64() + "?=";
    return words.join("\r\n ");
}

QByteArray encodedBody(const QString& text)
{
    static const QRegularExpression needsEncoding(R"([^\t\n -~]|^.{999})", QRegularExpression::MultilineOption);
    const QByteArray lines = text.toUtf8().replace('\n', "\r\n") + "\r\n";
    if (!text.contains(needsEncoding))
        return "Content-Transfer-Encoding: 7bit\r\n\r\n" + lines;
    constexpr qsizetype bytesPerLine = 57;
    QByteArray body = "Content-Transfer-Encoding: base64\r\n\r\n";
    for (qsizetype at = 0; at < lines.size(); at += bytesPerLine)
        body += lines.mid(at, bytesPerLine).toBase64() + "\r\n";
    return body;
}

QByteArray composeMail(const AlertMessage& message, const QString& from, const QString& to)
{
    const QByteArrayList lines{
        "From: Penstock <" + from.toLatin1() + '>',
        "To: " + to.toLatin1(),
        "Subject: " + headerText("[Penstock] " + titleOf(message)),
        "Date: " + toLocal(message.alerts.back().created).toString(Qt::RFC2822Date).toLatin1(),
        "Message-ID: <" + message.id.toLatin1() + "@alerts.penstock>",
        "Auto-Submitted: auto-generated",
        "MIME-Version: 1.0",
        "Content-Type: text/plain; charset=UTF-8",
        encodedBody(textOf(message) + phrase("\n\n-- \nSent by Penstock to the channel {}.", message.channel)),
    };
    return lines.join("\r\n");
}

SendOutcome mailOutcome(const TransferResult& result, const MailServer& server)
{
    using Fault = TransferResult::Fault;
    const auto unreachable = [&](const QString& what) {
        return SendOutcome{SendOutcome::Result::Unreachable, phrase("The mail server {} {}", server.url, what)};
    };
    switch (result.fault) {
    case Fault::None:
        return {};
    case Fault::Connection:
        return unreachable(phrase("cannot be reached. {}", result.detail));
    case Fault::Timeout:
        return unreachable("did not answer in time. If its port expects TLS from the start, use smtps://.");
    case Fault::Certificate:
        return unreachable(phrase("has a certificate that is not trusted. {}", result.detail));
    case Fault::Handshake:
        return unreachable(phrase("could not set up TLS. For a port with STARTTLS, use smtp://. {}", result.detail));
    case Fault::NoTls:
        return unreachable("does not offer STARTTLS, so nothing was sent. Try its port 587, or smtps://.");
    case Fault::Login:
        return unreachable(phrase("did not accept the user name and password. {}", result.reply));
    case Fault::Other:
        break;
    }
    constexpr int closing = 421;
    constexpr int loginRequired = 530;
    if (result.status == 0)
        return unreachable(phrase("could not be talked to. {}", result.detail));
    if (result.status == closing || result.status == loginRequired)
        return unreachable("answered: " + result.reply);
    return {result.status < 500 ? SendOutcome::Result::Deferred : SendOutcome::Result::Refused,
            "The mail server answered: " + result.reply};
}

class MailChannel : public ChannelKind {
public:
    QStringList parse(const QString& text) const override
    {
        QStringList addresses = parseAddresses(text);
        if (addresses.size() > maxAddresses)
            throw Invalid(phrase("A channel has at most {} addresses. Use a mailing list for more.", maxAddresses));
        return addresses;
    }

    SendOutcome send(const AlertMessage& message, const QString& address, const SendSettings& settings,
                     const std::stop_token& stop) const override
    {
        if (!settings.mailServer)
            throw Refused("No mail server is set. Set one in Settings, or with `penstock alert smtp set`.");
        const MailServer& server = *settings.mailServer;
        const Transfer transfer{.url = QUrl(server.url),
                                .body = composeMail(message, server.from, address),
                                .caFile = server.caFile,
                                .user = server.user,
                                .password =
                                    server.user.isEmpty() ? QString() : settings.secrets.value(server.passwordSecret),
                                .mailFrom = server.from,
                                .mailTo = address};
        return mailOutcome(perform(transfer, stop), server);
    }
};

} // namespace

const ChannelKind& mailChannel()
{
    static const MailChannel kind;
    return kind;
}

QString parseMailServerUrl(const QString& text)
{
    // The text is never repeated in a message, since it might hold a password.
    const QUrl url(text.trimmed(), QUrl::StrictMode);
    if (text.contains('@'))
        throw Invalid("Leave the user name and password out of the mail server's URL. They are set on their own.");
    if (!url.isValid() || !QStringList{"smtp", "smtps"}.contains(url.scheme()) || url.host().isEmpty()
        || url.port() == 0 || url.path().size() > 1 || url.hasQuery() || url.hasFragment())
        throw Invalid("Write the mail server like smtp://mail.example.com:587 or smtps://mail.example.com.");
    return url.toString(QUrl::RemovePath);
}

} // namespace penstock
