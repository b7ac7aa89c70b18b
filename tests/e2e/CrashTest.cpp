#include "tests/e2e/Checks.h"

#include <QElapsedTimer>
#include <QRandomGenerator>

using namespace penstock;
using namespace penstock::test;

namespace {

/// Each job adds the same rows to two layers. Between them, a command leaves a process behind in a session of its own.
const QByteArray twoLayerWorkflow = R"(
name: twins
steps:
  - {name: A, sql: 'select range as n from range(1000)', output: {layer: a, mode: append}}
  - {name: Stray, command: [sh, -c, 'setsid sleep MARK & sleep 0.02']}
  - {name: B, sql: select n from A, output: {layer: b, mode: append}}
)";

int processesWith(const QByteArray& mark)
{
    int found = 0;
    for (const QString& process : QDir("/proc").entryList({"[0-9]*"}, QDir::Dirs)) {
        QFile arguments("/proc/" + process + "/cmdline");
        found += arguments.open(QIODevice::ReadOnly) && arguments.readAll().contains(mark);
    }
    return found;
}

} // namespace

/// Kills `run`, `serve` and `catalog put` at random moments. PENSTOCK_CRASH_ROUNDS says how often.
class CrashTest : public QObject {
    Q_OBJECT

    const Shell m_shell;
    const QByteArray m_mark = "9999." + QByteArray::number(QCoreApplication::applicationPid());
    QRandomGenerator m_random{2027};
    QStringList m_acknowledgedJobs;
    QStringList m_acknowledgedPuts;
    int m_kills = 0;

    /// Returns how it ended, if it did so first.
    Outcome killAtRandom(const QString& line, qint64 usualMilliseconds)
    {
        const auto process = m_shell.start(line);
        if (!process->waitForFinished(static_cast<int>(m_random.bounded(usualMilliseconds)))) {
            process->kill();
            ++m_kills;
        }
        return Shell::finish(*process);
    }

    qint64 number(const QString& sql)
    {
        return m_shell.output(phrase("catalog query twins \"{}\" --quiet", sql)).toLongLong();
    }

    void checkAllThatMustHold()
    {
        const QJsonArray jobs = m_shell.json("job list").toArray();
        const QString ids = column(jobs, "id");
        const QString reported = column(m_shell.json("alert list"), "jobId");
        qint64 completed = 0;
        for (const QJsonValue job : jobs) {
            QVERIFY(job["state"] != "running");
            completed += job["state"] == "completed";
            if (job["state"] == "failed") {
                VERIFY_CONTAINS(job["error"].toString(), "interrupted");
                QCOMPARE(reported.count(job["id"].toString()), 1);
            }
        }
        for (const QString& id : std::as_const(m_acknowledgedJobs))
            QVERIFY(ids.contains(id));
        QCOMPARE(number("select count(*) from a"), completed * 1000);
        QCOMPARE(number("select count(*) from b"), completed * 1000);
        QCOMPARE(number("select count(*) from (select n from given group by n having count(*) <> 500)"), 0);
        QCOMPARE(number(phrase("select count(distinct n) from given where n in ({})", m_acknowledgedPuts.join(','))),
                 m_acknowledgedPuts.size());
    }

private slots:
    void nothingIsLostAndNothingIsLeftRunning()
    {
        m_shell.write("twins/pipeline.yaml", QByteArray(twoLayerWorkflow).replace("MARK", m_mark));
        const auto putLine = [&](int round) {
            m_shell.write("rows.csv", "n\n" + (QByteArray::number(round) + '\n').repeated(500));
            return QString("catalog put twins given rows.csv --append");
        };
        QElapsedTimer timer;
        timer.start();
        m_shell.output("run twins");
        const qint64 runTime = timer.restart();
        m_shell.output(putLine(0));
        const qint64 putTime = timer.elapsed();
        m_acknowledgedPuts << "0";

        const int kills = qEnvironmentVariable("PENSTOCK_CRASH_ROUNDS", "30").toInt();
        for (int round = 1; m_kills < kills; ++round) {
            if (round % 4 == 0) {
                if (killAtRandom(putLine(round), putTime).status == 0)
                    m_acknowledgedPuts << QString::number(round);
            } else if (round % 4 == 1) {
                const auto server = m_shell.start("serve");
                server->setReadChannel(QProcess::StandardError);
                QVERIFY(server->waitForReadyRead());
                m_acknowledgedJobs << m_shell.output("pipeline trigger twins --quiet");
                server->waitForFinished(static_cast<int>(m_random.bounded(runTime)));
                server->kill();
                server->waitForFinished();
                ++m_kills;
            } else if (const Outcome run = killAtRandom("run twins --quiet", runTime); run.status == 0) {
                m_acknowledgedJobs << run.out.trimmed();
            }
            // A long series looks at the whole history less often, but never lets a stray process pass.
            QVERIFY(QTest::qWaitFor([this] { return processesWith(m_mark) == 0; }));
            if (round < 50 || round % 10 == 0 || m_kills == kills)
                checkAllThatMustHold();
            if (QTest::currentTestFailed())
                return;
        }
        m_shell.output("workspace check");
        const QString states = column(m_shell.json("job list"), "state");
        qInfo("%d kills; %lld jobs completed, %lld were interrupted", m_kills, states.count("completed"),
              states.count("failed"));
        QVERIFY(states.contains("failed"));
    }
};

PENSTOCK_TEST(CrashTest)
#include "CrashTest.moc"
