#include "tests/e2e/Checks.h"

using namespace penstock;
using namespace penstock::test;

class MetricCommandsTest : public QObject {
    Q_OBJECT

private slots:
    void metricsAreListedForAJobAndOverAVersion()
    {
        const Shell shell;
        shell.write("shop/pipeline.yaml",
                    "name: shop\nparameters: {rows: 3}\nsteps:\n  - name: Sales\n    output: sales\n"
                    "    sql: select 9007199254740993.01 as price from range($rows)\n"
                    "    metrics: {revenue: sum(price)}\n");
        VERIFY_CONTAINS(shell.output("run shop --json"), "\"metrics\": {\"revenue\": 27021597764222979.03}");
        const QString job = shell.output("pipeline trigger shop --runtime-config rows=0 --wait --quiet");
        QCOMPARE(column(shell.json("job metrics " + job), "name"),
                 "job.duration_ms job.waiting_ms job.rows_published job.bytes_written step.Sales.duration_ms "
                 "step.Sales.waiting_ms step.Sales.bytes_out step.Sales.records_out");

        const QJsonValue jobs = shell.json("pipeline version metrics shop 1");
        QCOMPARE(jobs[0]["id"], job);
        QVERIFY(jobs[0]["metrics"]["revenue"].isNull());
        QCOMPARE(jobs[1]["metrics"]["job.rows_published"], 3);
        QVERIFY(jobs[1]["metrics"]["job.bytes_written"].toInt() > 0);
        VERIFY_CONTAINS(shell.output("pipeline version metrics shop 1 --metric revenue"), "27021597764222979.03");
        VERIFY_EXIT(shell.run("pipeline version metrics shop 1 --metric revenu"), 4, "Did you mean revenue?");
    }
};

PENSTOCK_TEST(MetricCommandsTest)
#include "MetricCommandsTest.moc"
