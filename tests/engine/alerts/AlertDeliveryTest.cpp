#include "engine/control/Alerting.h"
#include "engine/control/Jobs.h"
#include "engine/control/Pipelines.h"
#include "engine/control/Secrets.h"
#include "engine/control/Versions.h"
#include "tests/engine/alerts/AlertingEngine.h"

#include <QJsonArray>

#include <thread>

using namespace penstock;
using namespace penstock::test;
using namespace std::chrono_literals;

/// How failures get from the outbox to their recipients.
class AlertDeliveryTest : public QObject {
    Q_OBJECT

private slots:
    void aFailureIsToldWithAllThatHelps()
    {
        const AlertReceiver receiver("starttls");
        AlertingEngine test(receiver);
        test.sendTo(ann, receiver.webhook("/hook"));
        test.startScheduler();
        test.run("name: fine\nsteps:\n  - {name: Rows, sql: select 1}\n");
        const JobDetails job = test.run("name: nightly\nsteps:\n  - {name: Note, log: Only 3 rows came, level: warn}\n"
                                        "  - {name: Check, fail: Too few rows}\n");
        AWAIT_EQUAL(test.deliveryOfNewest(), "sent to 2");
        QCOMPARE(receiver.recipients(), "/hook ann@example.com");
        QCOMPARE(receiver.received(ann).at(0)["title"], "[Penstock] nightly failed");
        for (const QJsonObject& message : receiver.received()) {
            for (const QString& part : QStringList{"Pipeline: nightly", "Version:  v1", "Step:     Check",
                                                   "Error:    Too few rows", "Only 3 rows came", jobUrl(job.id)})
                VERIFY_CONTAINS(message["text"].toString(), part);
        }
        QCOMPARE(test.alerts.count({}), 1);
    }

    void twoHundredFailuresAreEachReportedOnce()
    {
        const AlertReceiver receiver;
        AlertingEngine test(receiver);
        test.channels.save({.name = "Chat", .targets = {{webhookKind, receiver.webhook("/hook")}}});
        std::vector<JobId> jobs;
        for (const QByteArray name : {"north", "south", "east", "west"}) {
            const Version version = test.failing(name);
            std::generate_n(std::back_inserter(jobs), 50, [&] { return Versions(test).trigger(version.id); });
        }
        test.startScheduler();
        QTRY_COMPARE_WITH_TIMEOUT(test.alerts.count({}), 200, 300'000);
        AWAIT_EQUAL(receiver.received().size(), 20U);
        QCOMPARE(test.deliveryOfNewest(), "gathering");

        test.advance(1min);
        AWAIT_EQUAL(test.deliveryOfNewest(), "sent to 2");
        for (const char* to : {ann, "/hook"}) {
            const auto messages = receiver.received(to);
            QCOMPARE(messages.size(), 11U);
            VERIFY_CONTAINS(messages.back()["title"].toString(), "190 alerts: ");
            QString all;
            for (const QJsonObject& message : messages)
                all += message["text"].toString();
            QCOMPARE(all.count("Error:    Too few rows"), 200);
            for (const JobId& job : jobs)
                QCOMPARE(all.count(jobUrl(job)), 1);
        }
        test.run(test.failing());
        AWAIT_EQUAL(receiver.titles(ann).section("; ", 11), "nightly failed");
    }

    void anOutageIsWaitedOutWithGrowingPauses()
    {
        AlertReceiver receiver("plain", "down");
        AlertingEngine test(receiver);
        test.startScheduler();
        test.run(test.failing());
        const auto delivery = [&] { return test.newest().deliveries.at(0); };
        int attempts = 0;
        for (const int seconds : {1, 2, 4, 8, 16, 32, 64, 128, 256, 300, 300}) {
            ++attempts;
            AWAIT_EQUAL(delivery().attempts, attempts);
            QCOMPARE((delivery().time - test.engine.clock().now()) / 1s, seconds);
            VERIFY_CONTAINS(delivery().problem, "cannot be reached");
            if (attempts == 11)
                receiver.comeUp();
            test.advance(seconds * 1s);
        }
        AWAIT_EQUAL(test.deliveryOfNewest(), "sent to 1");
        QCOMPARE(receiver.received().size(), 1U);
        QCOMPARE(receiver.received()[0]["id"], '<' + delivery().messageId + "@alerts.penstock>");
    }

    void alertsOutliveARestartAndTheirPipeline()
    {
        AlertReceiver receiver("plain", "down");
        AlertingEngine test(receiver);
        test.startScheduler();
        const JobDetails first = test.run(test.failing("first"));
        const JobDetails second = test.run(test.failing("second"));
        AWAIT_EQUAL(test.deliveryOfNewest(), "retrying");
        test.scheduler.reset();
        Pipelines(test).remove(first.pipeline);
        Jobs(test).remove(second.id);

        receiver.comeUp();
        test.startScheduler();
        AWAIT_EQUAL(receiver.titles(ann), "first failed; second failed");
        VERIFY_CONTAINS(receiver.received()[0]["text"].toString(), "Last log lines");
    }

    void troubleWithOneRecipientDelaysNoOther()
    {
        const AlertReceiver receiver;
        AlertingEngine test(receiver);
        test.sendTo("stalled@example.com refused@example.com busy@example.com ann@example.com",
                    receiver.webhook("/busy"));
        test.startScheduler();
        const JobId job = test.run(test.failing()).id;
        const auto attempts = [&] {
            QStringList all;
            for (const Delivery& delivery : test.newest().deliveries)
                all << phrase("{} {}", word(delivery.state), delivery.attempts);
            return all.join(", ");
        };
        AWAIT_EQUAL(attempts(), "waiting 0, waiting 1, waiting 1, sent 1, waiting 1");
        test.advance(1s);
        AWAIT_EQUAL(attempts(), "waiting 0, waiting 1, sent 2, sent 1, sent 2");
        test.advance(7 * 24h);
        AWAIT_EQUAL(attempts(), "waiting 0, failed 2, sent 2, sent 1, sent 2");
        QCOMPARE(test.alerts.retry(test.alerts.ofJob(job).at(0).id), 1);
        AWAIT_EQUAL(attempts(), "waiting 0, failed 3, sent 2, sent 1, sent 2");
        QCOMPARE(receiver.recipients(), "/busy ann@example.com busy@example.com");
    }

    void aSilentMailServerDelaysNoJobAndNoWebhook()
    {
        AlertReceiver receiver("plain", "silent");
        AlertingEngine test(receiver);
        test.sendTo(ann, receiver.webhook("/hook"));
        test.startScheduler();
        for (const char* name : {"first", "second"})
            QCOMPARE(test.await(Versions(test).trigger(test.failing(name).id)).state, JobState::Failed);
        AWAIT_EQUAL(receiver.recipients(), "/hook /hook");
        receiver.comeUp();
        AWAIT_EQUAL(receiver.titles(ann), "first failed; second failed");
    }

    void severalSendersSendEachMessageOnce()
    {
        const AlertReceiver receiver;
        AlertingEngine test(receiver);
        const Version version = test.failing();
        for (int count = 0; count < 5; ++count)
            test.run(version);
        QVERIFY(hasAlertsToSend(test));
        std::vector<std::jthread> senders(4);
        for (std::jthread& sender : senders)
            sender = std::jthread([&] { sendWaitingAlerts(test, {}); });
        senders.clear();
        QCOMPARE(receiver.received().size(), 5U);
        QVERIFY(!hasAlertsToSend(test));
    }

    void whatWaitsFollowsTheSettings()
    {
        const AlertReceiver receiver;
        AlertingEngine test(receiver);
        test.channels.removeMailServer();
        test.sendTo("ann@example.com bob@example.com", receiver.webhook("/gone"));
        test.run(test.failing());
        sendWaitingAlerts(test, {});
        VERIFY_CONTAINS(summaryOf(test.newest()).problem, "No mail server is set");

        test.sendTo(ann, receiver.webhook("/hook"));
        test.channels.setMailServer(receiver.mailServer());
        sendWaitingAlerts(test, {});
        QCOMPARE(receiver.recipients(), "/hook ann@example.com");
        QCOMPARE(test.newest().deliveries.at(1).state, DeliveryState::Dropped);
    }

    void channelsCoverTheirPipelinesUnlessMuted()
    {
        const AlertReceiver receiver;
        AlertingEngine test(receiver);
        test.channels.save({{}, "Sales", {{emailKind, "bob@example.com"}}, {"sales-*"}});
        const Version sales = test.failing("sales-eu");
        test.alerts.mute(sales.pipeline, 2h);
        test.run(sales);
        QCOMPARE(test.deliveryOfNewest(), "muted");
        test.run(test.failing("stock"));
        test.advance(2h);
        QVERIFY(test.alerts.mutes({}).empty());
        test.run(sales);
        sendWaitingAlerts(test, {});
        QCOMPARE(receiver.titles(ann), "stock failed; sales-eu failed");
        QCOMPARE(receiver.titles("bob@example.com"), "sales-eu failed");
    }

    void usersTextStaysTextAndSecretsStayHidden()
    {
        const AlertReceiver receiver;
        AlertingEngine test(receiver);
        Secrets(test).set("token", "s3cr3t-value");
        const Version model = test.prepare("name: model\nsteps:\n  - name: Check\n"
                                           "    fail: \"s3cr3t-value\\r\\n.\\r\\nBcc: eve@example.com\\nété\"\n");
        const QString name = "Größe =?UTF-8?B?eA==?= 🚰 " + QString(100, u'ü');
        const Pipeline pipeline = Pipelines(test).create(defaultProject(), name);
        test.run(Versions(test).create({"v", pipeline.id, model.pipelineTemplate, model.catalogs}));
        sendWaitingAlerts(test, {});

        QCOMPARE(receiver.titles(ann), name + " failed");
        const QJsonObject mail = receiver.received().at(0);
        QVERIFY(!mail["headers"].toArray().contains("Bcc"));
        VERIFY_CONTAINS(mail["text"].toString(), "    Bcc: eve@example.com\n    été");
        VERIFY_CONTAINS(mail["text"].toString(), "Error:    ***");
        QVERIFY(!mail["text"].toString().contains("s3cr3t"));
    }
};

PENSTOCK_TEST(AlertDeliveryTest)
#include "AlertDeliveryTest.moc"
