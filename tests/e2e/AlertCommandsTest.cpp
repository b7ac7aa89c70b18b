#include "tests/e2e/Checks.h"
#include "tests/support/AlertReceiver.h"

using namespace penstock;
using namespace penstock::test;

/// Alerts as users of the command line meet them, across processes.
class AlertCommandsTest : public QObject {
    Q_OBJECT

    static void mailAnn(const Shell& shell, const AlertReceiver& receiver)
    {
        shell.write("nightly/pipeline.yaml", "name: nightly\nsteps:\n  - {name: Check, fail: Too few rows}\n");
        shell.output("alert channel set \"Pipeline Failure Notification\" --email ann@example.com");
        shell.output(phrase("alert smtp set {} --from penstock@example.com", receiver.mailServer().url));
    }

private slots:
    void aChannelIsSetUpAndTested()
    {
        const AlertReceiver receiver("tls");
        const Shell shell;
        VERIFY_EXIT(shell.run("alert smtp show"), 4, "No mail server is set");
        VERIFY_EXIT(shell.run("alert channel create ops --email ann"), 2, "\"ann\" is not a mail address");
        VERIFY_EXIT(shell.run("alert channel create ops --email \"Ann <ann@example.com>; bob@example.com\" "
                              "refused@example.com --pipeline sales-* --webhook "
                              + receiver.webhook("/hook")),
                    0, "No pipeline matches sales-*");
        VERIFY_EXIT(shell.run("alert channel test ops"), 3, "penstock alert smtp set");

        QCOMPARE(shell.script(phrase("printf %s '{}' | penstock secret set mail", receiver.password)).status, 0);
        shell.output(phrase("alert smtp set {} --from penstock@example.com --user penstock --password-secret mail "
                            "--ca-file {}",
                            receiver.mailServer().url, receiver.mailServer().caFile));
        const Outcome test = shell.run("alert channel test ops --json");
        VERIFY_EXIT(test, 3, "did not reach 1 of 4 recipients");
        QCOMPARE(column(test.json()["deliveries"], "state"), "sent sent failed sent");
        QCOMPARE(receiver.recipients(), "/hook /hook ann@example.com bob@example.com");

        const QJsonValue channel = shell.script("penstock alert channel set ops --email '' --json").json();
        QCOMPARE(channel["emails"], QJsonArray());
        QCOMPARE(channel["webhook"], receiver.webhook("/***"));
        shell.output("alert channel delete ops");
        QCOMPARE(column(shell.json("alert channel list"), "name"), "Pipeline Failure Notification");
    }

    void jobsWithoutAnEngineSendTheirAlerts()
    {
        const AlertReceiver receiver;
        const Shell shell;
        mailAnn(shell, receiver);
        VERIFY_EXIT(shell.run("run nightly"), 3, "Alert \"nightly failed\": sen");
        AWAIT_EQUAL(receiver.received().size(), 1U);
        const QString job = shell.output("pipeline trigger nightly --quiet");
        AWAIT_EQUAL(receiver.received().size(), 2U);
        VERIFY_CONTAINS(receiver.received()[1]["text"].toString(), job);
        const QString alert = shell.output("alert list --limit 1 --quiet");
        AWAIT_EQUAL(column(shell.json("alert show " + alert.left(8))["deliveries"], "state"), "sent");
    }

    void aSlowServerGetsItsMessageAfterRunHasEnded()
    {
        AlertReceiver receiver("plain", "silent");
        const Shell shell;
        mailAnn(shell, receiver);
        VERIFY_EXIT(shell.run("run nightly"), 3, "sending");
        receiver.comeUp();
        AWAIT_EQUAL(column(shell.json("alert list")[0]["deliveries"], "state"), "sent");
        QCOMPARE(receiver.received().size(), 1U);
    }

    void failuresDuringAnOutageAndAKillArriveAfterwards()
    {
        AlertReceiver receiver("plain", "down");
        const Shell shell;
        mailAnn(shell, receiver);
        shell.write("long/pipeline.yaml", "name: long\nsteps:\n  - {name: Wait, command: [sleep, '600']}\n");
        auto engine = shell.start("serve");
        VERIFY_EXIT(shell.run("run nightly"), 3, "Too few rows");
        AWAIT_EQUAL(shell.output("alert list").contains("cannot be reached"), true);
        const auto run = shell.start("run long");
        AWAIT_EQUAL(shell.json("job list")[0]["state"], "running");
        for (QProcess* process : {engine.get(), run.get()}) {
            process->kill();
            process->waitForFinished();
        }

        receiver.comeUp();
        engine = shell.start("serve");
        AWAIT_EQUAL(receiver.titles("ann@example.com"), "nightly failed; long failed");
        VERIFY_CONTAINS(receiver.received()[1]["text"].toString(), "interrupted");
        engine->terminate();
        QCOMPARE(Shell::finish(*engine).status, 0);
    }

    void rulesAndMutes()
    {
        const Shell shell;
        shell.write("nightly/pipeline.yaml", "name: nightly\nsteps:\n  - {name: Check, fail: Too few rows}\n");
        shell.output("pipeline create nightly");
        VERIFY_EXIT(shell.run("alert rule create r --pipeline nightly"), 1, "Give one of");
        VERIFY_EXIT(shell.run("alert rule create r --pipeline nightly --no-success-for soon"), 2, "soon");
        VERIFY_EXIT(shell.run("alert rule create stale --pipeline nightly --no-success-for 90m"), 0, "penstock serve");
        shell.output("alert rule create loss --pipeline nightly --query \"select 1\" --every 30s");
        QCOMPARE(column(shell.json("alert rule list"), "duration"), "30s 1h30m");
        QCOMPARE(shell.json("alert rule show stale")["channel"], "Pipeline Failure Notification");
        shell.output("alert rule delete stale");
        QCOMPARE(column(shell.json("alert rule list"), "name"), "loss");

        shell.output("alert mute nightly --for 2h");
        QCOMPARE(column(shell.json("alert muted"), "pipelineName"), "nightly");
        shell.run("run nightly");
        shell.output("alert unmute nightly");
        shell.run("run nightly");
        QCOMPARE(column(shell.json("alert list"), "muted"), "false true");
    }
};

PENSTOCK_TEST(AlertCommandsTest)
#include "AlertCommandsTest.moc"
