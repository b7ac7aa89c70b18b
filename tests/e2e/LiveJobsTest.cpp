#include "engine/system/Descriptor.h"
#include "tests/e2e/Checks.h"

#include <fcntl.h>
#include <sys/file.h>

#include <csignal>

using namespace penstock;
using namespace penstock::test;

/// Jobs here have written a layer, and then stand at a gate until the test opens it.
class LiveJobsTest : public QObject {
    Q_OBJECT

    std::optional<Shell> m_shell;
    Descriptor m_gate;

    /// Returns with a pipeline and an output catalog of that name, and a version 1.
    void createPipeline(const QByteArray& name)
    {
        m_shell->write("config.conf", pipelineConfig(name));
        m_shell->output("catalog create " + name);
        m_shell->output("pipeline create " + name);
        m_shell->output(phrase("pipeline template create {0} batch gated pipeline.yaml", name.data()));
        m_shell->output(phrase("pipeline version create first {0} {0} config.conf", name.data()));
    }

    QString states() { return column(m_shell->json("job list"), "state"); }
    bool isAtTheGate() { return column(m_shell->json("job list")[0]["steps"], "state") == "completed running"; }
    QJsonValue catalogVersion(const QString& name) { return m_shell->json("catalog show " + name)["version"]; }

    std::unique_ptr<QProcess> serve()
    {
        auto server = m_shell->start("serve --grace 100ms");
        server->setReadChannel(QProcess::StandardError);
        server->waitForReadyRead();
        return server;
    }

private slots:
    void init()
    {
        m_shell.emplace();
        const QByteArray gate = QFile::encodeName(m_shell->write("gate", ""));
        m_gate = Descriptor(::open(gate, O_RDONLY | O_CLOEXEC));
        QCOMPARE(::flock(m_gate.get(), LOCK_EX), 0);
        m_shell->write("gated/pipeline.yaml",
                       "name: gated\nsteps:\n  - {name: Rows, sql: select 1 as n, output: numbers}\n"
                       "  - {name: Gate, command: [flock, '"
                           + gate + "', 'true']}\n");
    }

    void aSignalCancelsARun_data()
    {
        QTest::addColumn<int>("signal");
        QTest::newRow("Ctrl-C") << SIGINT;
        QTest::newRow("SIGTERM") << SIGTERM;
    }

    void aSignalCancelsARun()
    {
        QFETCH(int, signal);
        const auto run = m_shell->start("run gated --json");
        QTRY_VERIFY_WITH_TIMEOUT(isAtTheGate(), 60000);
        ::kill(run->processId(), signal);
        const Outcome outcome = Shell::finish(*run);
        VERIFY_EXIT(outcome, 3, "was canceled");
        QCOMPARE(outcome.json()["state"], "canceled");
        QCOMPARE(catalogVersion("gated"), 0);
    }

    void aKilledRunHasFailedAndPublishedNothing()
    {
        const auto run = m_shell->start("run gated");
        QTRY_VERIFY_WITH_TIMEOUT(isAtTheGate(), 60000);
        const QString id = m_shell->output("job list --quiet");
        run->kill();
        Shell::finish(*run);
        const QJsonValue job = m_shell->json("job show " + id);
        QCOMPARE(job["state"], "failed");
        VERIFY_CONTAINS(job["error"].toString(), "interrupted");
        QCOMPARE(catalogVersion("gated"), 0);

        m_gate = Descriptor();
        QCOMPARE(m_shell->json("run gated")["outputVersion"], 1);
    }

    void aBackgroundJobOutlivesItsCommand()
    {
        createPipeline("a");
        // The pipe closes only once no process holds it, under any number.
        VERIFY_EXIT(m_shell->script("penstock pipeline version activate a 1 3>&1 | cat"), 0, "job show");
        m_shell->output("pipeline version wait a 1 --job-state running");
        VERIFY_EXIT(m_shell->run("pipeline version wait a 1 --timeout 0.05"), 3, "The time is up");
        VERIFY_EXIT(m_shell->run("pipeline version activate a 1"), 3, "is running");
        m_gate = Descriptor();
        m_shell->output("pipeline version wait a 1");
        QCOMPARE(catalogVersion("a"), 1);
    }

    void cancelReturnsOnceTheJobHasStopped()
    {
        createPipeline("a");
        const auto waiting = m_shell->start("pipeline trigger a --wait");
        QTRY_VERIFY_WITH_TIMEOUT(isAtTheGate(), 60000);
        QCOMPARE(m_shell->json("job cancel " + m_shell->output("job list --quiet"))["state"], "canceled");
        VERIFY_EXIT(Shell::finish(*waiting), 3, "was canceled");

        m_shell->output("pipeline version activate a 1");
        m_shell->output("pipeline version wait a 1 --job-state running");
        m_shell->output("pipeline trigger a");
        QCOMPARE(m_shell->json("pipeline version cancel a 1")["state"], "ready");
        QCOMPARE(states(), "canceled canceled canceled");
        QCOMPARE(catalogVersion("a"), 0);
    }

    void serveRunsSeveralJobsAtOnce()
    {
        const auto server = serve();
        for (const QByteArray name : {"a", "b"}) {
            createPipeline(name);
            m_shell->output("pipeline version activate " + name + " 1");
        }
        QTRY_COMPARE_WITH_TIMEOUT(states(), "running running", 60000);
        m_gate = Descriptor();
        QTRY_COMPARE_WITH_TIMEOUT(states(), "completed completed", 60000);
        server->terminate();
        VERIFY_EXIT(Shell::finish(*server), 0, "Serving the workspace");
    }

    void serveCancelsItsJobsWhenItStops()
    {
        const auto server = serve();
        createPipeline("a");
        m_shell->output("pipeline version activate a 1");
        m_shell->output("pipeline version wait a 1 --job-state running");
        m_shell->output("pipeline trigger a");
        ::kill(server->processId(), SIGINT);
        VERIFY_EXIT(Shell::finish(*server), 0, "Giving 1 running job 100 ms to end");
        QCOMPARE(states(), "submitted canceled");

        QCOMPARE(m_shell->json("pipeline version deactivate a 1")["state"], "ready");
        QCOMPARE(states(), "canceled canceled");
    }
};

PENSTOCK_TEST(LiveJobsTest)
#include "LiveJobsTest.moc"
