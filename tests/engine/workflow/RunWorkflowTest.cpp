#include "engine/logging/EngineLoggers.h"
#include "tests/engine/workflow/FakeJob.h"

using namespace penstock;
using test::FakeJob;

class RunWorkflowTest : public QObject {
    Q_OBJECT

    static QString summary(const WorkflowResult& result)
    {
        return word(result.state) + (result.error ? phrase(" [{}] {}", result.error->step, result.error->message) : "");
    }

    static void addColumns()
    {
        QTest::addColumn<QString>("steps");
        QTest::addColumn<QString>("events");
        QTest::addColumn<QString>("result");
    }

private slots:
    void stepsRunInOrder_data()
    {
        addColumns();
        QTest::newRow("sequence") << "[{name: A, sql: 1, output: a}, {name: B, log: hi}]"
                                  << "A running, A staged as a, A completed, B running, B completed"
                                  << "completed";
        QTest::newRow("failure") << "[{name: A, sql: boom, output: a}, {name: B, log: hi}]"
                                 << "A running, A failed, B skipped"
                                 << "failed [A] The query broke.";
        QTest::newRow("fail step")
            << "[{name: A, fail: 'No {} rows'}, {fork: [[{name: B, sql: 1}], [{name: C, sql: 1}]]},"
               " {if: boom, then: [{name: D, sql: 1}]}]"
            << "A running, A failed, B skipped, C skipped, D skipped"
            << "failed [A] No {} rows";
        QTest::newRow("then")
            << "[{if: true, then: [{name: A, sql: 1}], otherwise: [{name: B, sql: 1}]}, {name: C, sql: 1}]"
            << "B skipped, A running, A completed, C running, C completed"
            << "completed";
        QTest::newRow("otherwise")
            << "[{if: false, then: [{if: true, then: [{name: A, sql: 1}]}], otherwise: [{name: B, sql: 1}]}]"
            << "A skipped, B running, B completed"
            << "completed";
        QTest::newRow("no otherwise") << "[{if: false, then: [{name: A, sql: 1}]}, {name: B, sql: 1}]"
                                      << "A skipped, B running, B completed"
                                      << "completed";
        QTest::newRow("null")
            << "[{if: null > 1, then: [{name: A, sql: 1}], otherwise: [{name: B, sql: 1}]}]"
            << "B skipped, A skipped"
            << "failed [] pipeline.yaml, line 2: The condition \"null > 1\" is NULL, which is neither "
               "true nor false. Use coalesce to say which it means.";
        QTest::newRow("broken condition")
            << "[{if: boom, then: [{name: A, sql: 1}]}]"
            << "A skipped"
            << "failed [] pipeline.yaml, line 2: The condition \"boom\" failed. The query broke.";
        QTest::newRow("cancel") << "[{name: A, sql: 1}, {name: B, sql: cancel}, {name: C, sql: 1}]"
                                << "A running, A completed, B running, B canceled, C skipped"
                                << "canceled";
    }

    void stepsRunInOrder()
    {
        QFETCH(QString, steps);
        FakeJob job;
        QTEST(summary(job.run("steps: " + steps.toUtf8())), "result");
        QTEST(job.events.join(", "), "events");
    }

    void branchesRunTogether_data()
    {
        addColumns();
        QTest::newRow("each waits for the other")
            << "[{fork: [[{name: A, sql: await B running; 1}], [{name: B, sql: await A running; 1}]]}]"
            << "A completed, B completed"
            << "completed";
        QTest::newRow("a failure stops nested forks")
            << "[{fork: [[{name: A, sql: await B running; 1}, {name: A2, sql: await C running; boom}],"
               " [{fork: [[{name: B, sql: hang}, {name: B2, sql: 1}], [{name: C, sql: hang}]]}]]}, {name: D, sql: 1}]"
            << "A completed, A2 failed, B canceled, B2 skipped, C canceled, D skipped"
            << "failed [A2] The query broke.";
        QTest::newRow("a failure in a nested fork stops the outer one")
            << "[{fork: [[{name: A, sql: hang}], [{fork: [[{name: B, sql: await A running; boom}], []]}]]}]"
            << "A canceled, B failed"
            << "failed [B] The query broke.";
        QTest::newRow("cancel") << "[{fork: [[{name: A, sql: hang}], [{name: B, sql: await A running; cancel}]]}]"
                                << "A canceled, B canceled"
                                << "canceled";
    }

    void branchesRunTogether()
    {
        QFETCH(QString, steps);
        FakeJob job;
        QTEST(summary(job.run("steps: " + steps.toUtf8())), "result");
        job.events.removeIf([](const QString& event) { return event.endsWith(" running"); });
        job.events.sort();
        QTEST(job.events.join(", "), "events");
    }

    void aForkJoinsBeforeTheNextStep()
    {
        FakeJob job;
        job.run("steps: [{fork: [[{name: A, sql: await B completed; 1}], [{name: B, sql: 1}]]}, {name: C, sql: 1}]");
        QCOMPARE(job.events.last(3), (QStringList{"A completed", "C running", "C completed"}));
    }

    void aJobCanceledBeforehandRunsNothing()
    {
        FakeJob job;
        job.cancel.request_stop();
        QCOMPARE(summary(job.run("steps: [{name: A, fail: no}]")), "canceled");
        QCOMPARE(job.events, QStringList{"A skipped"});
    }

    void aConditionGetsTheCountersThatItNames()
    {
        FakeJob job;
        job.run("steps:\n- {name: A, sql: 1}\n- {name: B, sql: 2}\n- {name: c-d, sql: 3}\n- {name: E, sql: 4}\n"
                "- {if: 'true and a.records_out-B.records_out < \"c-d\".records_out', then: []}");
        const auto rows = [](qint64 count) { return Counters{{"records_out", count}}; };
        QCOMPARE(job.countersOfLastCondition,
                 (std::map<QString, Counters>{{"A", rows(1)}, {"B", rows(2)}, {"c-d", rows(3)}}));
        QCOMPARE(job.counters["E"], rows(4));
    }

    void stepsLogUnderTheirOwnNames()
    {
        FakeJob job;
        job.run("steps:\n- {name: A, sql: 1200}\n- {name: B, log: '{} 100%'}\n- {name: C, log: low, level: debug}\n"
                "- {if: true and A.records_out, then: [{name: D, fail: Stop.}]}",
                {LogLevel::Info, {{"w.A", LogLevel::Debug}}});
        QCOMPARE(job.logOf("w.A"),
                 (QStringList{"DEBUG Running the query at pipeline.yaml, line 3:\\n1200",
                              "INFO The query gave 1,200 rows."}));
        QCOMPARE(job.logOf("w.B"), QStringList{"INFO {} 100%"});
        QCOMPARE(job.logOf("w.C"), QStringList());
        QCOMPARE(job.logOf("w.D"), QStringList{"ERROR Stop."});
        const QString engine = job.logOf(loggers::workflow).join('\n');
        VERIFY_CONTAINS(engine, "INFO Step A completed after ");
        VERIFY_CONTAINS(engine, "on line 6 is true. A.records_out is 1,200.");
    }

    void tenThousandStepsRun()
    {
        QByteArray yaml = "steps:\n";
        for (int index = 0; index < 10000; ++index)
            yaml += "- {name: S" + QByteArray::number(index) + ", log: hello}\n";
        FakeJob job;
        QCOMPARE(summary(job.run(yaml)), "completed");
        QCOMPARE(job.events.size(), 20000);
    }
};

PENSTOCK_TEST(RunWorkflowTest)
#include "RunWorkflowTest.moc"
