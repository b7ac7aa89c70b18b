#include "tests/engine/workflow/FakeJob.h"

using namespace penstock;
using test::FakeJob;

class CommandStepTest : public QObject {
    Q_OBJECT

    /// Runs the package's `./run.sh` as the step A, and gives the job's error.
    static QString runScript(FakeJob& job, const QByteArray& script, const QByteArray& settings = {},
                             LogLevel level = LogLevel::Warn)
    {
        QFile::setPermissions(job.package.write("run.sh", "#!/bin/sh\n" + script), QFile::ReadOwner | QFile::ExeOwner);
        const WorkflowResult result =
            job.run("parameters: {share: 0.80}\nsteps: [{name: A, command: [./run.sh], " + settings + "}]", {level});
        return result.error ? result.error->message : word(result.state);
    }

private slots:
    void outputIsLoggedByStream()
    {
        FakeJob job;
        QCOMPARE(runScript(job, "echo out; echo err >&2", {}, LogLevel::Info), "completed");
        QStringList lines = job.logOf("w.A");
        lines.sort();
        QCOMPARE(lines, (QStringList{"INFO out", "WARN err"}));
        QCOMPARE(job.counters["A"], (Counters{{"records_out", 0}}));
    }

    void theEnvironmentHasSettingsParametersAndTheLevel()
    {
        qputenv("PENSTOCK_INPUT", "of an outer job");
        FakeJob job;
        runScript(job,
                  "echo $CODE $PENSTOCK_PARAM_share $PENSTOCK_PARAM_scheduledTime [${PENSTOCK_PARAM_lastSuccessTime?}] "
                  "$PENSTOCK_LOG_LEVEL ${PENSTOCK_INPUT-none} >&2",
                  "env: {CODE: 007}");
        qunsetenv("PENSTOCK_INPUT");
        QCOMPARE(job.logOf("w.A"), QStringList{"WARN 007 0.80 1970-01-01T00:00:00.000Z [] warn none"});
    }

    void theCommandWorksOnACopyOfThePackage()
    {
        FakeJob job;
        const QString original = job.package.write("data/note.txt", "before\n");
        QCOMPARE(runScript(job, "echo after >>data/note.txt; cat data/note.txt >$PENSTOCK_OUTPUT"), "completed");
        QCOMPARE(job.files["A"], "before\nafter\n");
        QCOMPARE(QFileInfo(original).size(), 7);
        QVERIFY(QDir(job.scratch.path()).isEmpty());
    }

    void rowsGoInAndOutAsFiles()
    {
        FakeJob job;
        job.files["shop.orders"] = "b\na\n";
        runScript(job, "sort $PENSTOCK_INPUT >$PENSTOCK_OUTPUT", "input: shop.orders, format: json, columns: {n: int}");
        QCOMPARE(job.files["A"], "a\nb\n");
        QCOMPARE(job.counters["A"], (Counters{{"records_out", 2}}));
        QCOMPARE(job.lastReadSettings, (ReadSettings{.format = FileFormat::Json, .columns = {{"n", "int"}}}));
    }

    void anOutputWithNoRowsNeedsColumns()
    {
        FakeJob without;
        VERIFY_CONTAINS(runScript(without, "true", "output: a"), "give the step \"columns\"");
        FakeJob with;
        QCOMPARE(runScript(with, "true", "output: a, columns: {n: int}"), "completed");
        QVERIFY(with.events.contains("A staged as a"));
    }

    void aFailureBringsTheLastLinesIntoTheLogOnce()
    {
        FakeJob job;
        QCOMPARE(runScript(job, "seq 1500; exit 3"),
                 "The command ./run.sh ended with exit status 3. Its last lines were:\n1496\n1497\n1498\n1499\n1500");
        QCOMPARE(job.logOf("w.A").size(), 1001);
        QCOMPARE(job.logOf("w.A").first(), "INFO 501");

        FakeJob mixed;
        runScript(mixed, "echo out; echo err >&2; exit 1");
        QCOMPARE(mixed.logOf("w.A").mid(0, 2), (QStringList{"WARN err", "INFO out"}));
    }

    void aSuccessLeavesLowLinesOut()
    {
        FakeJob job;
        QCOMPARE(runScript(job, "seq 10"), "completed");
        QCOMPARE(job.logOf("w.A"), QStringList());
    }

    void aSignalIsNamed()
    {
        FakeJob job;
        VERIFY_CONTAINS(runScript(job, "kill -KILL $$"), "./run.sh was ended by signal 9 (");
    }

    void secretsReachTheCommandAndNothingElse_data()
    {
        QTest::addColumn<int>("padding");
        QTest::newRow("whole") << 1;
        QTest::newRow("where the message is cut") << 292;
        QTest::newRow("where the line is cut") << (16 << 10) - 8;
    }

    void secretsReachTheCommandAndNothingElse()
    {
        QFETCH(int, padding);
        FakeJob job;
        job.secrets["db"] = "hunter2-and-more";
        const QString error =
            runScript(job, "test $KEY = hunter2-and-more && echo " + QByteArray(padding, 'x') + "$KEY && exit 4",
                      "env: {KEY: {secret: db}}", LogLevel::Debug);
        VERIFY_CONTAINS(error, "exit status 4");
        QVERIFY(!(error + job.logOf("w.A").join('\n')).contains("hunter"));
    }

    void aMissingSecretFailsTheStep()
    {
        FakeJob job;
        QCOMPARE(runScript(job, "true", "env: {KEY: {secret: db}}"), "There is no secret db.");
    }

    void aProgramThatCannotStartIsExplained_data()
    {
        QTest::addColumn<QString>("program");
        QTest::addColumn<QString>("message");
        QTest::newRow("absent") << "no-such-program"
                                << "no-such-program was not found on the PATH.";
        QTest::newRow("absent from the package") << "./absent"
                                                 << "./absent was not found in the package.";
        QTest::newRow("not executable") << "./plain.sh"
                                        << "./plain.sh is not an executable file.";
        QTest::newRow("no ./") << "plain.sh"
                               << "write ./plain.sh.";
        QTest::newRow("one item") << "echo hello"
                                  << "Make each argument a list item";
        QTest::newRow("interpreter") << "./windows.sh"
                                     << "The interpreter of ./windows.sh was not found.";
    }

    void aProgramThatCannotStartIsExplained()
    {
        QFETCH(QString, program);
        QFETCH(QString, message);
        FakeJob job;
        job.package.write("plain.sh", "true");
        QFile::setPermissions(job.package.write("windows.sh", "#!/bin/sh\r\n"), QFile::ReadOwner | QFile::ExeOwner);
        const WorkflowResult result = job.run("steps: [{name: A, command: [" + program.toUtf8() + "]}]");
        VERIFY_CONTAINS(result.error.value_or(JobError()).message, message);
    }

    void aFailedBranchStopsACommand()
    {
        FakeJob job;
        const WorkflowResult result =
            job.run("steps: [fork: [[{name: A, command: [sleep, 1000]}], [{name: B, sql: await A running; boom}]]]");
        QCOMPARE(result.error.value_or(JobError()).step, "B");
        QVERIFY(job.events.contains("A canceled"));
    }
};

PENSTOCK_TEST(CommandStepTest)
#include "CommandStepTest.moc"
