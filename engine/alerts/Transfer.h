#pragma once

#include <QStringList>
#include <QUrl>

#include <stop_token>

namespace penstock {

/// One message on its way to an SMTP or HTTP server. Certificates are always checked, and no redirect is followed.
struct Transfer {
    QUrl url;
    QByteArray body;
    QString caFile; ///< Else `SSL_CERT_FILE`, else the system's certificates.
    QString user;
    QString password;

    QStringList httpHeaders;
    QString mailFrom;
    QString mailTo; ///< Makes it SMTP.
};

struct TransferResult {
    enum class Fault { None, Connection, Timeout, Certificate, Handshake, NoTls, Login, Other };

    Fault fault = Fault::None;
    QString detail; ///< libcurl's words for the fault.
    int status = 0; ///< HTTP's, or that of the SMTP reply that said no.
    QString reply; ///< The start of the HTTP response, or that SMTP reply.
};

/// Waits for the server. Throws Canceled, and Failed if libcurl is not installed.
TransferResult perform(const Transfer& transfer, const std::stop_token& stop);

/// Whether the URL names this machine, so that nothing sent there crosses a network.
bool isLoopback(const QUrl& url);

} // namespace penstock
