#pragma once

#include "engine/core/Alert.h"
#include "tests/support/Test.h"

#include <QJsonObject>
#include <QProcess>

namespace penstock::test {

/// A real SMTP server and a webhook on 127.0.0.1. `alert_receiver.py` names the addresses that misbehave.
class AlertReceiver {
public:
    static constexpr auto password = "corr€ct horse";

    /// `security` is plain, starttls or tls; the mail server's `state` is up, down or silent.
    explicit AlertReceiver(const QString& security = "plain", const QString& state = "up");
    ~AlertReceiver();

    void comeUp();

    /// With TLS, it has the user and the certificate, and lacks only the password.
    const MailServer& mailServer() const { return m_mailServer; }
    QString webhook(const QString& path) const { return m_webhook + path; }

    /// What was accepted for one address or webhook path, or for all: `to`, `id`, `title`, `text` and more.
    std::vector<QJsonObject> received(const QString& to = {}) const;
    /// The sorted recipients of all that was accepted, with spaces between.
    QString recipients() const;
    /// The titles of what one recipient got, with `; ` between.
    QString titles(const QString& to) const;

private:
    QString nextLine();

    Folder m_folder;
    QProcess m_process;
    MailServer m_mailServer;
    QString m_webhook;
};

} // namespace penstock::test

/// As QTRY_COMPARE, with time for a busy machine.
#define AWAIT_EQUAL(actual, expected) QTRY_COMPARE_WITH_TIMEOUT(actual, expected, 30'000)
