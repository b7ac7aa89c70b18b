#include "tests/e2e/Checks.h"

#include <QScopeGuard>

using namespace penstock;
using namespace penstock::test;

class LogCommandsTest : public QObject {
    Q_OBJECT

    std::optional<Shell> m_shell;

    QString level(const QString& rest) { return "pipeline version log level " + rest; }
    QString run(const QString& package) { return m_shell->output("run --quiet " + package); }
    QString newestJob(const QString& pipeline)
    {
        return m_shell->json("job list --pipeline " + pipeline)[0]["id"].toString();
    }
    QString messages(const QString& job, const QString& filter = {})
    {
        return column(m_shell->json("job log " + job + ' ' + filter), "message");
    }

    /// Its step says "out" at info and "err" at warn, again and again for as long as the file `going` is there.
    void createTicking(const QByteArray& name)
    {
        m_shell->write(name + "/pipeline.yaml",
                       "name: " + name
                           + "\nsteps:\n  - name: Tick\n    command: [sh, -c, 'while echo out; echo err >&2; "
                           + "test -e " + QFile::encodeName(m_shell->filePath("going")) + "; do sleep 0.05; done']\n");
        run(name);
    }

private slots:
    void init()
    {
        m_shell.emplace();
        m_shell->write(
            "talk/pipeline.yaml",
            "name: talk\nsteps:\n  - {name: Quiet, log: Detail, level: debug}\n  - {name: Plain, log: Going well}\n"
            "  - {name: Odd, level: warn, log: \"Timed out\\n2026-01-01T00:00:00.000Z ERROR forged\\e[2J\"}\n");
    }

    void theLogSaysWhatFellBelowItsLevel()
    {
        const Outcome log = m_shell->run("job log " + run("talk"));
        VERIFY_EXIT(log, 0, "lines were below their logger's level");
        VERIFY_CONTAINS(log.err, "penstock pipeline version log level set talk 1 --root debug");
        QCOMPARE(log.out.sliced(25), "WARN  talk.Odd\tTimed out\\n2026-01-01T00:00:00.000Z ERROR forged\\u001b[2J\n");
    }

    void aCommandsColoursAreDroppedAndItsOtherCodesEscaped()
    {
        m_shell->write("paint/say.sh", "printf '\033[1;31mred\033[0m\033[2J' >&2");
        m_shell->write("paint/pipeline.yaml", "name: paint\nsteps: [{name: Say, command: [sh, say.sh]}]");
        QCOMPARE(m_shell->output("job log " + run("paint")).section('\t', 1), "red\\u001b[2J");
    }

    void filtersNarrowTheLog()
    {
        run("talk");
        m_shell->output(level("set talk 1 --logger talk=debug"));
        const QString job = run("talk");
        QCOMPARE(column(m_shell->json("job log " + job), "level"), "debug info warn");
        QCOMPARE(column(m_shell->json("job log --level INFO " + job), "logger"), "talk.Plain talk.Odd");
        QCOMPARE(messages(job, "--logger talk.Quiet"), "Detail");
        QCOMPARE(messages(job, "--grep GOING"), "Going well");
        QCOMPARE(messages(job, "--grep forged"), "Timed out\n2026-01-01T00:00:00.000Z ERROR forged\x1b[2J");
        QCOMPARE(m_shell->json("job log --level error " + job), QJsonArray());
        VERIFY_EXIT(m_shell->run("job log --logger Plain " + job), 0, "Did you mean talk.Plain?");
        VERIFY_EXIT(m_shell->run("job log --level loud " + job), 2, "debug, info, warn or error");
        VERIFY_EXIT(m_shell->run("job log ffffffffff"), 4, "no job");
    }

    void debugLinesLeadToTheCauseOfAFailure()
    {
        m_shell->output("example copy broken-prices prices");
        m_shell->run("run prices");
        m_shell->output(level("set broken-prices 1 --root debug"));
        m_shell->run("run prices");
        const QString log = messages(newestJob("broken-prices"));
        for (const char* clue : {"prices/prices.csv", "price VARCHAR", "price::decimal", "ask staff"})
            VERIFY_CONTAINS(log, clue);
    }

    void levelsAreSetShownAndUnset()
    {
        run("talk");
        QCOMPARE(m_shell->json(level("get talk 1"))["root"], "warn");
        VERIFY_EXIT(m_shell->run(level("set talk 1 --root error --logger talk=info --logger tlak.Odd=debug")), 0,
                    "tlak.Odd matches no class. Did you mean talk.Odd?");
        VERIFY_CONTAINS(m_shell->output(level("get talk 1")).simplified(),
                        "(root) error error talk info info talk.Quiet - info");

        VERIFY_EXIT(m_shell->run(level("set talk 1")), 1, "--root LEVEL");
        VERIFY_EXIT(m_shell->run(level("set talk 1 --root info --logger a..b=info")), 2, "each dot");
        VERIFY_EXIT(m_shell->run(level("unset talk 1 --logger talk --logger talk.Odd")), 4, "no level of its own");
        const QJsonValue left = m_shell->json(level("unset talk 1 --logger tlak.Odd"));
        QCOMPARE(left["root"], "error");
        QCOMPARE(left["loggers"], (QJsonObject{{"talk", "info"}}));
    }

    void aPropertiesFileReplacesTheLevels()
    {
        run("talk");
        m_shell->output(level("set talk 1 --logger talk=info"));
        m_shell->write("wrong.properties", "# levels\nlog4j.rootLogger=LOUD\n");
        VERIFY_EXIT(m_shell->run(level("set talk 1 --log4j-properties wrong.properties")), 2, "line 2");
        m_shell->write("log4j.properties", "log4j.rootLogger=INFO, out\r\nlog4j.logger.talk.Odd=TRACE\r\n");
        const QJsonValue levels =
            m_shell->json(level("set talk 1 --log4j-properties log4j.properties --logger talk.Plain=error"));
        QCOMPARE(levels["root"], "info");
        QCOMPARE(levels["loggers"], (QJsonObject{{"talk.Odd", "debug"}, {"talk.Plain", "error"}}));
    }

    void aSavedLevelReachesAJobInAnotherProcessWithinASecond()
    {
        createTicking("tick");
        const QString earlier = newestJob("tick");
        const QString going = m_shell->write("going", "");
        const auto running = m_shell->start("run tick");
        QTRY_VERIFY_WITH_TIMEOUT(newestJob("tick") != earlier, 60000);
        const QString job = newestJob("tick");
        const auto following = m_shell->start("job log --follow " + job);
        QVERIFY(following->waitForReadyRead(60000));
        QCOMPARE(messages(job, "--grep out"), "");

        m_shell->output(level("set tick 1 --logger tick.Tick=info"));
        const QDateTime saved = QDateTime::currentDateTime();
        QTRY_VERIFY_WITH_TIMEOUT(!messages(job, "--grep out").isEmpty(), 60000);
        const QString first = m_shell->json("job log --grep out " + job)[0]["time"].toString();
        QVERIFY(QDateTime::fromString(first, Qt::ISODateWithMs) < saved.addSecs(1));

        QFile::remove(going);
        QCOMPARE(Shell::finish(*running).status, 0);
        QCOMPARE(Shell::finish(*following).out.trimmed(), m_shell->output("job log " + job));
    }

    void versionsThatRunAtOnceInOneProcessKeepTheirOwnLevels()
    {
        createTicking("loud");
        createTicking("calm");
        m_shell->output(level("set loud 1 --root info"));
        const QString going = m_shell->write("going", "");
        const auto server = m_shell->start("serve");
        const auto stopServer = qScopeGuard([&] {
            server->terminate();
            Shell::finish(*server);
        });
        server->setReadChannel(QProcess::StandardError);
        QVERIFY(server->waitForReadyRead(60000));
        const QString loud = m_shell->output("pipeline trigger loud --quiet");
        const QString calm = m_shell->output("pipeline trigger calm --quiet");
        QTRY_VERIFY_WITH_TIMEOUT(messages(loud).contains("err") && messages(calm).contains("err"), 60000);

        m_shell->output(level("set loud 1 --logger penstock.engine=debug"));
        const qsizetype before = messages(calm).size();
        QTRY_VERIFY_WITH_TIMEOUT(messages(calm).size() > before + 20, 60000);
        QFile::remove(going);
        VERIFY_CONTAINS(messages(loud, "--follow"), "out");
        VERIFY_CONTAINS(messages(loud, "--logger penstock.engine"), "Step Tick completed");
        QCOMPARE(messages(calm, "--follow").remove("err").trimmed(), "");
    }
};

PENSTOCK_TEST(LogCommandsTest)
#include "LogCommandsTest.moc"
