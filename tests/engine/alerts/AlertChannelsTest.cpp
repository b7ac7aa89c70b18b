#include "engine/control/AlertJson.h"
#include "engine/control/Secrets.h"
#include "tests/engine/alerts/AlertingEngine.h"

using namespace penstock;
using namespace penstock::test;

/// Setting channels up, and what a test of one finds out about mail servers and webhooks.
class AlertChannelsTest : public QObject {
    Q_OBJECT

private slots:
    void mailGoesOverTlsWithAPassword_data()
    {
        QTest::addColumn<QString>("security");
        QTest::newRow("STARTTLS") << "starttls";
        QTest::newRow("TLS") << "tls";
    }
    void mailGoesOverTlsWithAPassword()
    {
        QFETCH(QString, security);
        const AlertReceiver receiver(security);
        AlertingEngine test(receiver);
        const auto problem = [&] { return summaryOf(test.channels.test(test.channels.find("default"))).problem; };
        QCOMPARE(problem(), "");
        QCOMPARE(receiver.received().at(0)["tls"], true);
        QCOMPARE(receiver.received().at(0)["login"], true);

        MailServer server = receiver.mailServer();
        test.channels.setMailServer(server, "wrong");
        VERIFY_CONTAINS(problem(), "did not accept the user name and password");
        test.channels.setMailServer({server.url, server.from, {}, {}, server.caFile});
        VERIFY_CONTAINS(problem(), "Authentication required");
        server.caFile.clear();
        test.channels.setMailServer(server, receiver.password);
        VERIFY_CONTAINS(problem(), "certificate that is not trusted");
        server = receiver.mailServer();
        server.url.replace("127.0.0.1", "localhost");
        test.channels.setMailServer(server, receiver.password);
        VERIFY_CONTAINS(problem(), "certificate that is not trusted");
        QCOMPARE(receiver.recipients(), ann);
    }

    void nothingIsSentWithoutTlsWhereItIsRequired()
    {
        const AlertReceiver receiver;
        AlertingEngine test(receiver);
        const auto problemWith = [&](const char* part, const char* replacement) {
            test.channels.setMailServer({QString(receiver.mailServer().url).replace(part, replacement), ann});
            return summaryOf(test.channels.test(test.channels.find("default"))).problem;
        };
        // libcurl takes this name for loopback without asking DNS, while Penstock takes it for another machine.
        VERIFY_CONTAINS(problemWith("127.0.0.1", "mail.localhost"), "does not offer STARTTLS");
        VERIFY_CONTAINS(problemWith("smtp:", "smtps:"), "use smtp://");
        QCOMPARE(receiver.recipients(), "");
    }

    void aTestHasAResultForEachRecipientAndSavesNothing()
    {
        const AlertReceiver receiver;
        AlertingEngine test(receiver);
        AlertChannel draft{.name = "Draft"};
        setAddresses(draft, emailKind, "bob@example.com, refused@example.com");
        setAddresses(draft, webhookKind, receiver.webhook("/hook"));
        const Alert alert = test.channels.test(draft);
        QCOMPARE(receiver.recipients(), "/hook bob@example.com");
        QCOMPARE(summaryOf(alert).text, "sent to 2 of 3");
        QCOMPARE(alert.deliveries.at(1).recipient, "refused@example.com");
        VERIFY_CONTAINS(alert.deliveries.at(1).problem, "550 5.1.1 No such user here");
        QCOMPARE(receiver.received("/hook").at(0)["type"], "application/json");
        VERIFY_CONTAINS(receiver.received("/hook").at(0)["text"].toString(), "test of the channel Draft");
        QCOMPARE(test.newest().id, alert.id);
        QCOMPARE(test.channels.list().size(), 1U);
    }

    void aTestSaysWhatToSetUp()
    {
        TestEngine test;
        AlertChannels channels(test);
        AlertChannel channel = channels.find("Pipeline Failure Notification");
        VERIFY_THROWS(Refused, "Give it a mail address or a webhook", channels.test(channel));
        setAddresses(channel, emailKind, ann);
        VERIFY_CONTAINS(summaryOf(channels.test(channel)).problem, "No mail server is set. Set one in Settings");
    }

    void aWebhooksPathIsNeverShown()
    {
        const AlertReceiver receiver;
        AlertingEngine test(receiver);
        const AlertChannel channel = test.sendTo({}, receiver.webhook("/gone/T0KEN-12345?key=K3Y-12345"));
        const Alert alert = test.channels.test(channel);
        QCOMPARE(alert.deliveries.at(0).problem, "The webhook answered with status 404. About ***");
        QCOMPARE(alert.deliveries.at(0).recipient, receiver.webhook("/***"));
        QVERIFY(!(toJson(alert).text() + toJson(channel).text()).contains("12345"));
        VERIFY_THROWS(Invalid, "Give the whole URL", test.sendTo({}, receiver.webhook("/***")));
        VERIFY_THROWS(Invalid, "A webhook is one URL", test.sendTo({}, "chat.example.com/hook"));
    }

    void aWebhookCanBeASecret()
    {
        const AlertReceiver receiver;
        AlertingEngine test(receiver);
        VERIFY_THROWS(NotFound, "no secret chat", test.sendTo({}, "secret:chat"));
        Secrets(test).set("chat", receiver.webhook("/hidden"));
        test.channels.test(test.sendTo({}, "secret:chat"));
        QCOMPARE(receiver.recipients(), "/hidden");
        VERIFY_THROWS(Refused, "uses the secret chat", Secrets(test).remove("chat"));
    }

    void wrongSettingsAreRefused()
    {
        TestEngine test;
        AlertChannels channels(test);
        VERIFY_THROWS(Refused, "cannot be deleted", channels.remove(defaultChannel()));
        VERIFY_THROWS(Refused, "already a channel", channels.save({.name = "Pipeline Failure Notification"}));
        const QString url = "smtp://mail.test";
        VERIFY_THROWS(Invalid, "or neither", channels.setMailServer({url, ann, "ann"}));
        VERIFY_THROWS(NotFound, "no secret pw", channels.setMailServer({url, ann, "ann", "pw"}));
        VERIFY_THROWS(Invalid, "no such certificate", channels.setMailServer({url, ann, {}, {}, "missing.pem"}));
        QVERIFY(!channels.mailServer());
        channels.setMailServer({url, ann, "ann"}, "hunter2");
        VERIFY_THROWS(Refused, "mail server's password", Secrets(test).remove("smtp-password"));
    }
};

PENSTOCK_TEST(AlertChannelsTest)
#include "AlertChannelsTest.moc"
