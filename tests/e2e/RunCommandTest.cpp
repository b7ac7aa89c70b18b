#include "engine/system/Files.h"
#include "tests/e2e/Checks.h"
#include "tests/support/Flights.h"

using namespace penstock;
using namespace penstock::test;

class RunCommandTest : public QObject {
    Q_OBJECT

    static QString totals(const Shell& shell, const QString& table)
    {
        return shell.output(phrase("catalog query purchases \"from {} order by total desc\" --quiet", table))
            .simplified();
    }

private slots:
    void purchasesAreTotaled()
    {
        const Shell shell;
        QCOMPARE(column(shell.json("example list"), "name").count(' '), 2);
        VERIFY_CONTAINS(shell.output("example show purchases"), "totals");
        shell.output("example copy purchases p");
        VERIFY_EXIT(shell.run("example copy purchases p"), 3, "p/");

        const Outcome outcome = shell.run("run p");
        VERIFY_EXIT(outcome, 0, "To see the rows: penstock catalog query purchases");
        VERIFY_CONTAINS(outcome.out, "productPurchases   4 rows");
        VERIFY_EXIT(shell.script(outcome.err.section("rows: ", 1)), 0, "");
        QCOMPARE(totals(shell, "customerPurchases"), "joe 120 bob 30 cat 26");
        QCOMPARE(totals(shell, "productPurchases"), "apple 130 pineapple 20 pop 14 bottle 12");

        const QJsonValue job = shell.json("run p/pipeline.yaml");
        QCOMPARE(
            missingKeys(job, "id pipelineId pipelineVersionId state trigger created started ended error metrics steps"),
            QStringList());
        QCOMPARE(column(job["steps"], "state"), "completed completed completed skipped");
        QCOMPARE(job["steps"][0]["counters"]["records_out"], 5);
        QVERIFY(job["error"].isNull());
        QVERIFY(QRegularExpression(R"(\A\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{3}Z\z)")
                    .match(job["ended"].toString())
                    .hasMatch());
        QCOMPARE(shell.json("job list")[0], job);
        QCOMPARE(column(shell.json("pipeline version list purchases"), "versionNumber"), "1");
    }

    void garbledPurchasesTakeTheOtherwiseBranch()
    {
        const Shell shell;
        shell.output("example copy garbled-purchases g");
        VERIFY_EXIT(shell.run("run g"), 0, "Too few events could be parsed");
        QCOMPARE(column(shell.json("job list")[0]["steps"], "state"), "completed skipped completed");
        QCOMPARE(column(shell.json("run --runtime-config minShare=0.4 g")["steps"], "state"),
                 "completed completed skipped");
    }

    void brokenPricesFailAndPublishNothing()
    {
        const Shell shell;
        shell.output("example copy broken-prices b");
        VERIFY_EXIT(shell.run("run b"), 3, "failed in the step Prices");
        const Outcome outcome = shell.run("run b --json");
        VERIFY_EXIT(outcome, 3, "ask staff");
        QCOMPARE(outcome.json()["state"], "failed");
        VERIFY_CONTAINS(shell.output("job show " + outcome.json()["id"].toString()), "ask staff");
        QCOMPARE(shell.json("catalog show broken-prices")["version"], 0);
    }

    void inputsAndParametersAreTakenAsGiven()
    {
        const Shell shell;
        shell.write("a.txt", "one\n");
        shell.write("more/b.txt", "two\n");
        shell.write("p/pipeline.yaml",
                    "name: echo\nparameters: {note: x}\ninputs: {in.text: {format: lines}}\n"
                    "steps: [{name: Echo, sql: 'select line, $note from \"in\".text', output: said}]");
        shell.output("run --input in.text=a.txt --runtime-config note=[a=1,b=2] p --input in.text=more/*.txt");
        QCOMPARE(shell.output("catalog query echo \"from said order by 1\" --quiet"), "one\t[a=1,b=2]\ntwo\t[a=1,b=2]");
    }

    void anArchiveRunsLikeItsFolder()
    {
        const Shell shell;
        shell.output("example copy purchases p");
        VERIFY_EXIT(shell.script("tar czf p.tgz p && rm -r p"), 0, "");
        QCOMPARE(shell.json("validate p.tgz")["parameters"]["minShare"], 0.8);
        shell.output("run p.tgz");
        QCOMPARE(totals(shell, "customerPurchases"), "joe 120 bob 30 cat 26");
    }

    void badInputCreatesNothing()
    {
        const Shell shell;
        shell.output("example copy purchases p");
        shell.write("typo/pipeline.yaml", "name: typo\nsteps:\n  - name: A\n    sqll: select 1\n");
        shell.write("broken.zip", "PK and nothing more");
        for (const QString command : {"run", "validate"}) {
            VERIFY_EXIT(shell.run(command + " typo"), 2, "line 4");
            VERIFY_EXIT(shell.run(command + " broken.zip"), 2, "broken.zip: This is not");
            VERIFY_EXIT(shell.run(command + " absent"), 2, "absent");
        }
        VERIFY_EXIT(shell.run("run p --runtime-config minshar=1"), 2, "Did you mean minShare?");
        VERIFY_EXIT(shell.run("run p --input events.purchaseEvent=x"), 2, "Did you mean events.purchaseEvents?");
        VERIFY_EXIT(shell.run("run p --input events.purchaseEvents=absent*.txt"), 2, "absent*.txt");
        for (const QString noun : {"pipeline", "pipeline template", "catalog", "job"})
            QCOMPARE(shell.output(noun + " list --json"), "[]");
    }

    void realFlightsGiveTheExpectedTotals()
    {
        SKIP_WITHOUT_SHARED();
        const Shell shell;
        shell.write("flights/pipeline.yaml", flights::workflow);
        shell.output(phrase("run flights --input \"air.flights={}\" --input \"air.airports={}\"",
                            sharedPath("data/flights-3m.parquet"), sharedPath("data/airports.csv")));
        QCOMPARE(shell.json("catalog query delays \"from byOriginState order by state\""), flights::expected());
        QCOMPARE(column(shell.json("job list --pipeline delays"), "state"), "completed");
    }
};

PENSTOCK_TEST(RunCommandTest)
#include "RunCommandTest.moc"
