#include "tests/support/AlertReceiver.h"

#include <QJsonDocument>

namespace penstock::test {

AlertReceiver::AlertReceiver(const QString& security, const QString& state)
{
    const QString script = QCoreApplication::applicationDirPath() + "/../../tests/support/alert_receiver.py";
    m_process.start("/usr/bin/python3", {script, m_folder.path(), security, state});
    const QStringList ports = nextLine().split(' ');
    m_mailServer = {phrase("{}://127.0.0.1:{}", security == "tls" ? "smtps" : "smtp", ports.at(0)),
                    "penstock@example.com"};
    if (security != "plain") {
        m_mailServer.user = "penstock";
        m_mailServer.caFile = m_folder.filePath("certificate.pem");
    }
    m_webhook = "http://127.0.0.1:" + ports.at(1);
    if (state == "up")
        nextLine();
}

AlertReceiver::~AlertReceiver()
{
    m_process.kill();
    m_process.waitForFinished();
}

void AlertReceiver::comeUp()
{
    m_process.write("\n");
    nextLine();
}

QString AlertReceiver::nextLine()
{
    while (!m_process.canReadLine()) {
        if (!m_process.waitForReadyRead(60'000))
            qFatal("The mail server needs python3-aiosmtpd. %s", m_process.readAllStandardError().constData());
    }
    return QString::fromUtf8(m_process.readLine()).trimmed();
}

std::vector<QJsonObject> AlertReceiver::received(const QString& to) const
{
    std::vector<QJsonObject> messages;
    QFile file(m_folder.filePath("received.jsonl"));
    for (const bool isOpen = file.open(QIODevice::ReadOnly); isOpen && !file.atEnd();) {
        const QJsonObject message = QJsonDocument::fromJson(file.readLine()).object();
        if (!message.isEmpty() && (to.isEmpty() || message["to"] == to))
            messages.push_back(message);
    }
    return messages;
}

QString AlertReceiver::recipients() const
{
    QStringList recipients;
    for (const QJsonObject& message : received())
        recipients << message["to"].toString();
    recipients.sort();
    return recipients.join(' ');
}

QString AlertReceiver::titles(const QString& to) const
{
    QStringList titles;
    for (const QJsonObject& message : received(to))
        titles << message["title"].toString().remove("[Penstock] ");
    return titles.join("; ");
}

} // namespace penstock::test
