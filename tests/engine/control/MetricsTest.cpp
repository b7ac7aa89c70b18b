#include "engine/control/MetricHistory.h"
#include "tests/support/TestEngine.h"

using namespace penstock;
using namespace penstock::test;

class MetricsTest : public QObject {
    Q_OBJECT

    static QByteArray withMetrics(const QByteArray& metrics)
    {
        return "name: shop\nparameters: {tax: 0.5}\nsteps:\n"
               "  - name: Sales\n    sql: from (values (1.10), (2.20)) t(price)\n    output: sales\n    metrics: "
            + metrics + '\n';
    }

private slots:
    void numbersAreKeptExactly()
    {
        TestEngine test;
        const JobDetails job = test.run(withMetrics(R"(
      revenue: sum(price)
      dear: select count(*) from Sales where price > 2;
      commented: |
        -- why
        SELECT max(price) * $tax from Sales
      constant: (select 7) * 6
      huge: select 170141183460469231731687303715884105727
      small: select -0.25::decimal(2, 2)
      ratio: 1 / 4
  - {name: Note, log: Done, metrics: {again: select count(*) from Sales, plain: 3}})"));
        QCOMPARE(endOf(job), "completed");
        QCOMPARE(job.metrics,
                 (Metrics{{"revenue", "3.30"},
                          {"dear", "1"},
                          {"commented", "1.100"},
                          {"constant", "42"},
                          {"huge", "170141183460469231731687303715884105727"},
                          {"small", "-0.25"},
                          {"ratio", "0.25"},
                          {"again", "2"},
                          {"plain", "3"}}));
    }

    void whatIsNoNumberIsLeftOutWithAWarning()
    {
        TestEngine test;
        const JobDetails job = test.run(withMetrics(
            "{none: sum(price) filter (price > 9), noRow: select 1 where false, endless: 1 / 0.0::double}"));
        QCOMPARE(endOf(job), "completed");
        QCOMPARE(job.metrics, Metrics());
        VERIFY_CONTAINS(test.logOf(job.id), "The metric none is NULL, so the job has no value for it.");
        VERIFY_CONTAINS(test.logOf(job.id), "The metric endless is inf");
    }

    void aWrongMetricFailsItsStep_data()
    {
        QTest::addColumn<QByteArray>("sql");
        QTest::addColumn<QString>("message");
        QTest::newRow("text") << QByteArray("select 'a' as letter") << "one number, not: letter VARCHAR";
        QTest::newRow("columns") << QByteArray("select 1 as a, 2 as b") << "one number, not: a INTEGER, b INTEGER";
        QTest::newRow("rows") << QByteArray("select price from Sales") << "not several rows";
        QTest::newRow("column") << QByteArray("sum(prize)") << "prize";
    }
    void aWrongMetricFailsItsStep()
    {
        QFETCH(QByteArray, sql);
        QFETCH(QString, message);
        TestEngine test;
        const JobDetails job = test.run(withMetrics("\n      m: " + sql));
        VERIFY_CONTAINS(endOf(job), "failed in Sales: pipeline.yaml, line 8: The metric m failed.");
        VERIFY_CONTAINS(endOf(job), message);
        QCOMPARE(test.catalogVersion("shop"), 0);
    }

    void faultsAreFoundBeforeAJobRuns_data()
    {
        QTest::addColumn<QByteArray>("metrics");
        QTest::addColumn<QString>("message");
        const auto row = [](const char* name, const QByteArray& metrics, const QString& message) {
            QTest::newRow(name) << metrics << message;
        };
        row("syntax", "{m: sum(price}", "line 7: ");
        row("table", "{m: select count(*) from Sale}", "Did you mean Sales?");
        row("parameter", "{m: sum(price) * $tux}", "Did you mean tax?");
        row("name", "{job.rows: 1}", "not a valid metric name");
        row("comma", "{m: round(sum(price), 2)}", "needs quotes");
        row("later step", "{m: select count(*) from B}\n  - {name: B, sql: select 1}", "it runs later");
        row("twice", "{m: 1}\n  - {name: B, log: b, metrics: {m: 2}}", "Sales (line 4) has a metric named m too");
        row("fail", "{}\n  - {name: B, fail: b, metrics: {m: 2}}", "never be measured");
    }
    void faultsAreFoundBeforeAJobRuns()
    {
        QFETCH(QByteArray, metrics);
        QFETCH(QString, message);
        TestEngine test;
        VERIFY_THROWS(Invalid, message, test.prepare(withMetrics(metrics)));
    }

    void eitherSideOfAConditionMayMeasureOneNameAndAFailedJobKeepsIt()
    {
        TestEngine test;
        const JobDetails job = test.run(withMetrics(R"({}
  - if: Sales.bytes_out = 0
    then: [{name: A, log: a, metrics: {m: 1}}]
    otherwise: [{name: B, log: b, metrics: {m: 2}}]
  - {name: C, fail: Stop})"));
        QCOMPARE(job.state, JobState::Failed);
        QCOMPARE(job.metrics, (Metrics{{"m", "2"}}));
    }

    void standardMetricsComeFromTimesAndCounters()
    {
        const auto at = [](int milliseconds) { return Time(Duration(milliseconds)); };
        JobDetails job;
        job.created = at(0);
        job.started = at(100);
        job.ended = at(1600);
        job.rowsPublished = 1200;
        job.metrics = {{"revenue", "-1234567.8912"}};
        job.steps = {
            {.name = "A", .started = at(130), .ended = at(150), .counters = {{"records_out", 5}, {"bytes_out", 2048}}},
            {.name = "Skipped"}};
        QStringList shown;
        for (const auto& [metric, digits] : measurementsOf(job))
            shown << metric.name + ' ' + digits;
        QCOMPARE(shown,
                 (QStringList{"job.duration_ms 1500", "job.waiting_ms 100", "job.rows_published 1200",
                              "job.bytes_written 2048", "revenue -1234567.8912", "step.A.duration_ms 20",
                              "step.A.waiting_ms 30", "step.A.bytes_out 2048", "step.A.records_out 5"}));
    }

    void historyHasTheLastJobsNewestFirst()
    {
        TestEngine test;
        const Version version = test.prepare(withMetrics("{revenue: sum(price)}"));
        test.run(version);
        const JobId second = test.run(version).id;
        const JobId third = test.run(version).id;
        const VersionMetrics history = MetricHistory(test).of(version.id, {"revenue", "step.Sales.records_out"}, 2);
        QCOMPARE(history.jobs.size(), 2);
        QCOMPARE(history.jobs[0].job.id, third);
        QCOMPARE(history.jobs[1].job.id, second);
        QCOMPARE(history.jobs[1].values, (Metrics{{"revenue", "3.30"}, {"step.Sales.records_out", "2"}}));
        QCOMPARE(MetricHistory(test).of(version.id, {}).chosen.join(' '),
                 "job.duration_ms job.waiting_ms job.rows_published job.bytes_written revenue");
    }
};

PENSTOCK_TEST(MetricsTest)
#include "MetricsTest.moc"
