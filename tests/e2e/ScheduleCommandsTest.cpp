#include "tests/e2e/Checks.h"

using namespace penstock;
using namespace penstock::test;

/// Schedules, the lifecycle, retries and deploying, from the command line.
class ScheduleCommandsTest : public QObject {
    Q_OBJECT

    std::optional<Shell> m_shell;

    void writePackage(const QByteArray& firstStep, const QByteArray& deploy)
    {
        m_shell->write(
            "daily/pipeline.yaml",
            "name: daily\nsteps:\n- " + firstStep
                + "\n- {name: Day, sql: select $scheduledDate as day, output: {layer: days, mode: append}}\n");
        m_shell->write("daily/deploy.yaml", deploy);
    }

    QString versionStates() { return column(m_shell->json("pipeline version list daily"), "state"); }

private slots:
    void init() { m_shell.emplace(); }

    void aPreviewGivesTimesInUtc()
    {
        QCOMPARE(m_shell->json(
                     "schedule preview \"30 2 * * *\" --timezone Europe/Berlin --after 2027-03-27T12:00Z --count 2"),
                 QJsonArray({"2027-03-28T01:00:00.000Z", "2027-03-29T00:30:00.000Z"}));
        VERIFY_EXIT(m_shell->run("schedule preview \"0 0 30 2 *\""), 2, "can never fire");
    }

    void aVersionGoesThroughItsLifecycle()
    {
        writePackage("{name: L, log: one}", "{}");
        m_shell->output("deploy daily");
        VERIFY_EXIT(m_shell->run("pipeline version activate daily 1 --catch-up all"), 1, "needs --schedule");
        const Outcome activated =
            m_shell->run("pipeline version activate daily 1 --schedule @yearly --timezone Asia/Tokyo --json");
        VERIFY_EXIT(activated, 0, "needs an engine");
        QCOMPARE(activated.json()["schedule"]["timezone"], "Asia/Tokyo");
        VERIFY_EXIT(m_shell->run("pipeline version resume daily 1"), 3, "is scheduled. You can pause");
        QCOMPARE(m_shell->json("pipeline version pause daily 1")["state"], "paused");

        writePackage("{name: L, log: two}", "schedule: {cron: '@daily', timezone: UTC}");
        QCOMPARE(m_shell->json("deploy daily --dry-run")["version"], QJsonValue::Null);
        QCOMPARE(versionStates(), "paused");
        m_shell->output("deploy daily");
        VERIFY_CONTAINS(m_shell->output("deploy daily"), "up to date");
        QCOMPARE(versionStates(), "paused ready");
        m_shell->output("pipeline version resume daily 2");
        m_shell->output("pipeline version upgrade daily 2 1");
        QCOMPARE(versionStates(), "ready scheduled");
    }

    void aBackfillRunsWithNoEngine()
    {
        writePackage("{name: L, log: one}", "schedule: {cron: '@daily', timezone: America/New_York}");
        m_shell->output("deploy daily");
        QCOMPARE(m_shell->json("pipeline version backfill daily 1 --from 2020-03-07 --to 2020-03-10").toArray().size(),
                 3);
        m_shell->output("pipeline version wait daily 1 --timeout 50");
        QCOMPARE(m_shell->output("catalog query daily \"from days\" --quiet").simplified(),
                 "2020-03-07 2020-03-08 2020-03-09");
    }

    void aFailedJobIsRetried()
    {
        writePackage("{name: Needs, command: [test, -e, '" + m_shell->filePath("fixed").toUtf8() + "']}", "{}");
        const QString failed = m_shell->run("run daily --quiet").out.trimmed();
        VERIFY_EXIT(m_shell->run("job retry --wait " + failed), 3, "failed in the step Needs");
        m_shell->write("fixed", "");
        const QJsonValue job = m_shell->json("job retry --wait --logger daily.Day=debug " + failed);
        QCOMPARE(job["retryOf"], failed);
        VERIFY_CONTAINS(m_shell->output("job log " + job["id"].toString()), "daily.Day");
        VERIFY_EXIT(m_shell->run("job retry " + failed), 3, "--latest");
    }

    void serveRunsOnADroppedFileAndLetsTheJobEndAfterSigterm()
    {
        m_shell->write(
            "drop/pipeline.yaml",
            "name: drop\ninputs: {src.t: {files: 'in/*.csv'}}\nsteps:\n"
            "- {name: Slow, command: [sleep, '2']}\n- {name: S, sql: select sum(n) from src.t, output: o}\n");
        m_shell->write("drop/deploy.yaml", "schedule: {onChange: true}");
        QVERIFY(QDir(m_shell->path()).mkpath("drop/in"));
        m_shell->output("deploy drop");
        const auto server = m_shell->start("serve");
        m_shell->write("drop/in/a.csv", "n\n1\n2\n");
        QTRY_COMPARE_WITH_TIMEOUT(column(m_shell->json("job list"), "state"), "running", 60000);
        server->terminate();
        QCOMPARE(Shell::finish(*server).status, 0);
        QCOMPARE(m_shell->output("catalog query drop \"from o\" --quiet"), "3");
    }
};

PENSTOCK_TEST(ScheduleCommandsTest)
#include "ScheduleCommandsTest.moc"
