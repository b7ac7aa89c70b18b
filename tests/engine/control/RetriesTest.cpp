#include "engine/control/JobLifecycle.h"
#include "engine/control/Jobs.h"
#include "engine/control/Recovery.h"
#include "engine/control/Schedules.h"
#include "tests/support/ClockedEngine.h"

using namespace penstock;
using namespace penstock::test;
using namespace std::chrono_literals;

namespace {

/// A command that fails until it has been run `times` times.
QByteArray worksAtAttempt(const TestEngine& test, int times)
{
    return phrase("command: [sh, -c, 'echo >> \"$0\"; test $(wc -l < \"$0\") -ge {}', '{}']", times,
                  test.files.filePath("tries"))
        .toUtf8();
}

/// Its first step gives other rows each time that it runs, and its second fails once.
Version prepareFlaky(TestEngine& test)
{
    test.files.write("package/in.csv", "n\n1\n");
    return test.prepare("name: p\ninputs: {src.t: {files: in.csv}}\nsteps:\n"
                        "- {name: First, sql: 'select n, random() as r from src.t', output: {layer: o, mode: append},\n"
                        "   metrics: {drawn: select max(r) from First}}\n"
                        "- if: First.records_out > 0\n  then: [{name: Flaky, "
                        + worksAtAttempt(test, 2) + "}]\n- {name: Last, sql: select n from First, output: last}\n");
}

JobDetails runRetry(TestEngine& test, const JobId& failed, const RetryRequest& request = {})
{
    const JobId job = Jobs(test).retry(failed, request);
    const Worker worker(test, Worker::Role::Scheduler);
    return test.await(job);
}

} // namespace

/// Retries and timeouts within a job, and new jobs that retry a failed one.
class RetriesTest : public QObject {
    Q_OBJECT

private slots:
    void aStepIsTriedAgainWithinItsJob()
    {
        TestEngine test;
        const QByteArray workflow =
            "name: p\nsteps: [{name: S, retries: 2, retryDelay: 1ms, " + worksAtAttempt(test, 6) + "}]\n";
        const JobDetails failed = test.run(workflow);
        QCOMPARE(failed.state, JobState::Failed);
        QCOMPARE(failed.steps[0].attempts, 3);
        VERIFY_CONTAINS(test.logOf(failed.id), "Attempt 2 of 3 failed");
        QCOMPARE(endOf(test.run(workflow)), "completed");
    }

    void aWholeJobIsTriedAgainAndPublishesOnce()
    {
        TestEngine test;
        const JobDetails job =
            test.run("name: p\nretries: 5\nretryDelay: 1ms\nsteps:\n"
                     "- {name: A, sql: select 1 as n, output: {layer: o, mode: append}}\n- {name: B, "
                     + worksAtAttempt(test, 3) + "}\n");
        QCOMPARE(endOf(job), "completed");
        QCOMPARE(job.attempts, 3);
        QCOMPARE(job.steps[1].attempts, 3);
        QCOMPARE(test.query("p", "from o"), "1");
        QCOMPARE(Jobs(test).count({}), 1);
        QVERIFY(QDir(test.engine.workspace().stagingFolder()).isEmpty());
    }

    void aJobBetweenAttemptsSaysSoAndCanBeCanceled()
    {
        TestEngine test;
        const Version version = test.prepare("name: p\nretries: 1\nretryDelay: 1h\nsteps: [{name: S, fail: no}]\n");
        const Worker worker(test, Worker::Role::Scheduler);
        const JobId job = Versions(test).activate(version.id);
        QTRY_COMPARE(Jobs(test).get(job).activity, "Waiting to try again");
        QCOMPARE(Versions(test).get(version.id).state, VersionState::Running);
        Versions(test).cancel(version.id);
        QCOMPARE(Jobs(test).get(job).state, JobState::Canceled);
    }

    void timeoutsStopQueriesCommandsAndJobs()
    {
        TestEngine test;
        QCOMPARE(
            endOf(test.run(
                "name: p\nsteps: [{name: S, timeout: 50ms, sql: 'select max(hash(range)) from range(1e15::bigint)'}]")),
            "failed in S: The step was stopped at its timeout of 50 ms.");
        const JobDetails command = test.run(
            "name: p\nsteps: [{name: S, timeout: 50ms, retries: 1, retryDelay: 0s, command: [sleep, infinity]}]");
        QCOMPARE(command.state, JobState::Failed);
        QCOMPARE(command.steps[0].attempts, 2);
        VERIFY_CONTAINS(
            endOf(test.run("name: p\ntimeout: 300ms\nsteps: [{name: S, retries: 9, command: [sleep, infinity]}]")),
            "The job was stopped at its timeout of 300 ms.");
        VERIFY_THROWS(Invalid, "line 2", test.prepare("name: p\ntimeout: soon\nsteps: [{name: S, log: x}]"));
    }

    void anInterruptedJobIsTriedAgainWhileItHasRetriesLeft()
    {
        ClockedEngine test;
        const JobId job = Versions(test).activate(test.prepare("name: p\nretries: 1\nsteps: [{name: S, log: x}]").id);
        for (const JobState after : {JobState::Submitted, JobState::Failed}) {
            auto transaction = Context(test).store.write();
            JobLifecycle(transaction, test.engine.clock().now())
                .start(*JobRepository(transaction).live(job), OwnerId("gone"));
            transaction.commit();
            recoverInterruptedJobs(test);
            QCOMPARE(Jobs(test).get(job).state, after);
        }
        QCOMPARE(test.logOf(job).count("The job was interrupted"), 2);
    }

    void aRetryStartsAtTheFailedStepWithTheResultsBeforeIt()
    {
        TestEngine test;
        const JobDetails failed = test.run(prepareFlaky(test));
        const JobDetails again = runRetry(test, failed.id, {.loggers = {{"penstock.engine", LogLevel::Info}}});
        QCOMPARE(endOf(again), "completed");
        QCOMPARE(again.steps[0].attempts, 0);
        QCOMPARE(again.tick.time, failed.tick.time);
        QCOMPARE(test.query("p", "select r from o"), failed.metrics.at("drawn"));
        QCOMPARE(test.query("p", "from last"), "1");
        VERIFY_CONTAINS(test.logOf(again.id), "Step First is taken over");
        VERIFY_THROWS(Refused, "a newer job has published since. Retry it with --latest", Jobs(test).retry(failed.id));
        VERIFY_THROWS(Refused, "add its rows twice", Jobs(test).retry(failed.id, {.latest = true}));
        VERIFY_THROWS(Refused, "is completed", Jobs(test).retry(again.id));
    }

    void aRetryTakesNothingOverFromAnAttemptBeforeTheLast()
    {
        ClockedEngine test;
        const QByteArray gateUnlessFirst = phrase("[sh, -c, 'mkdir \"$0\" || cat \"$1\"; false', '{}', '{}']",
                                                  test.files.filePath("tried"), test.files.filePath("gate"))
                                               .toUtf8();
        const JobId job = Versions(test).activate(
            test.prepare("name: p\nretries: 1\nretryDelay: 0s\nsteps:\n- {name: A, sql: select 1}\n"
                         "- {name: Gate, command: "
                         + gateUnlessFirst + "}")
                .id);
        const Worker worker(test, Worker::Role::Scheduler);
        QTRY_VERIFY(Jobs(test).get(job).attempts == 2 && Jobs(test).get(job).activity == "Gate");
        QVERIFY(!QFile::exists(test.engine.workspace().stagingFolder() + "/kept-" + job.text()));
    }

    void aRetryOnChangedInputIsRefusedAndLatestRunsFromTheStart()
    {
        TestEngine test;
        const JobDetails failed = test.run(prepareFlaky(test));
        test.files.write("package/in.csv", "n\n22\n");
        VERIFY_THROWS(Refused, "in.csv has changed", Jobs(test).retry(failed.id));
        const JobDetails again = runRetry(test, failed.id, {.latest = true});
        QCOMPARE(again.steps[0].attempts, 1);
        QCOMPARE(again.tick.time, failed.tick.time);
        QCOMPARE(test.query("p", "from last"), "22");
    }

    void aRetryThatWasOvertakenWhileItWaitedPublishesNothing()
    {
        TestEngine test;
        const JobDetails failed = test.run(prepareFlaky(test));
        Versions(test).trigger(failed.pipeline);
        VERIFY_CONTAINS(endOf(runRetry(test, failed.id)), "a newer job has published");
        QCOMPARE(test.query("p", "select count(*) from o"), "1");
    }

    void aTickThatHasCompletedSinceIsNotAddedAgain()
    {
        ClockedEngine test;
        Versions(test).activate(prepareFlaky(test).id, Schedule{"@hourly", "UTC"});
        test.setTime("01:00");
        test.runDue();
        const JobId failed = Jobs(test).list({}, {}).front().id;
        Jobs(test).retry(failed, {.latest = true});
        VERIFY_THROWS(Refused, "on its way already", Jobs(test).retry(failed));
        test.runDue();
        VERIFY_THROWS(Refused, "add its rows twice", Jobs(test).retry(failed, {.latest = true}));
    }
};

PENSTOCK_TEST(RetriesTest)
#include "RetriesTest.moc"
