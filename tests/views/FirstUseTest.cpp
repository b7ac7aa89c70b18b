#include "engine/control/Jobs.h"
#include "engine/control/Pipelines.h"
#include "tests/support/Flights.h"
#include "tests/views/TestConsole.h"

#include <QJsonArray>
#include <QJsonObject>

using namespace penstock;
using namespace penstock::test;

class FirstUseTest : public QObject {
    Q_OBJECT

    static void createCatalog(TestConsole& console, const QString& id)
    {
        console.click("catalogsLink");
        console.click("newCatalog");
        console.type("id", id);
        console.confirm();
        AWAIT_TEXT(console, "catalogTitle", id);
    }

private slots:
    void anExampleRunsInOneClick()
    {
        TestConsole console;
        console.click("run.purchases");
        AWAIT_TEXT(console, "jobState", "Completed");
        console.click("viewOutput");
        console.clickCell("layers", "customerPurchases");
        AWAIT_TEXT(console, "result", "joe|120");
        console.click("dashboardLink");
        AWAIT_TEXT(console, "completedTile", "1");
        AWAIT_TEXT(console, "jobs", "Completed|purchases|v1");
    }

    void theErrorOfAFailedJobIsOneClickFromTheDashboard()
    {
        TestConsole console;
        console.run(QuickStart(console).prepareExample(defaultProject(), "broken-prices"));
        console.clickCell("jobs", "broken-prices");
        AWAIT_TEXT(console, "errorHeadline", "Prices failed: Could not convert string \"ask staff\"");
        VERIFY_CONTAINS(console.text("errorDetail"), "Nothing was published");
        VERIFY_CONTAINS(console.text("steps"), "Skipped|Dearest");
        AWAIT_TEXT(console, "logCount", "1 line");
    }

    void everythingIsCreatedAndRunWithoutTypingAnId()
    {
        TestConsole console;
        console.files.write("totals/pipeline.yaml", R"(
name: totals
parameters: {factor: 1}
inputs: {source.orders: {}}
steps:
  - {name: Sum, sql: select sum(price) * $factor as total from source.orders, output: total}
  - {name: Note, log: All summed up, level: warn})");
        console.click("settingsLink");
        console.click("newProject");
        console.type("id", "retail");
        console.confirm();
        console.choose("scope", "retail");

        createCatalog(console, "sales");
        createCatalog(console, "shop");
        console.click("putFiles");
        console.type("files", console.files.write("orders.csv", "price\n3\n4\n"));
        QCOMPARE(console.text("layer"), "orders");
        console.confirm();
        AWAIT_TEXT(console, "result", "3\n4");

        console.click("templatesLink");
        console.click("newTemplate");
        console.type("package", console.files.filePath("totals"));
        AWAIT_TEXT(console, "name", "totals");
        console.confirm();
        AWAIT_TEXT(console, "fileText", "All summed up");

        console.click("pipelinesLink");
        console.click("newPipeline");
        console.type("name", "revenue");
        console.confirm();
        console.click("newVersion");
        console.choose("input.source", "shop");
        console.choose("output", "shop");
        console.click("loadConfig");
        console.chooseFile(console.files.write("pipeline-config.conf", R"(pipeline.config {
            output-catalog.hrn = "hrn:local:data:::sales"
            input-catalogs.source.hrn = "hrn:local:data:::shop" })"));
        AWAIT_TEXT(console, "output", "sales");
        console.type("parameter.factor", "10");
        console.confirm();
        AWAIT_TEXT(console, "versionTitle", "revenue v1");
        QCOMPARE(console.text("versionState"), "Ready");

        console.click("activate");
        console.confirm();
        AWAIT_TEXT(console, "configuration", "sales, version 1");
        console.click("viewJobs");
        console.clickCell("jobs", "Completed");
        AWAIT_TEXT(console, "steps", "Completed|Note");
        console.type("logSearch", "All summed up");
        AWAIT_TEXT(console, "logCount", "1 matching line");
        QCOMPARE(console.query("sales", "from total"), "70");
        QCOMPARE(Pipelines(console).find({}, "revenue").project.text(), "retail");
    }

    void aWrongEntryIsExplainedBesideItsFieldAndKeepsWhatWasTyped()
    {
        TestConsole console;
        console.files.write("bad/pipeline.yaml", "name: bad\nsteps: [{name: S, sqll: select 1}]");
        console.click("newPipeline");
        console.type("package", console.files.filePath("bad"));
        AWAIT_TEXT(console, "packageProblem", "pipeline.yaml, line 2");
        console.click("confirm");
        QVERIFY(console.shows("newPipelineDialog"));
        console.click("dismiss");
        QVERIFY(Pipelines(console).list({}).empty());

        createCatalog(console, "sales");
        console.click("newCatalog");
        console.type("id", "sales");
        console.click("confirm");
        AWAIT_TEXT(console, "idProblem", "already");
        QCOMPARE(console.text("id"), "sales");
    }

    void realFlightsGiveTheExpectedTotals()
    {
        SKIP_WITHOUT_SHARED();
        TestConsole console;
        console.files.write("flights/pipeline.yaml", flights::workflow);
        console.click("newPipeline");
        console.type("package", console.files.filePath("flights"));
        console.type("input.air.flights", sharedPath("data/flights-3m.parquet"));
        console.type("input.air.airports", sharedPath("data/airports.csv"));
        console.confirm();
        console.click("runNow");
        AWAIT_TEXT(console, "jobState", "Completed");

        QStringList expected;
        for (const auto& each : flights::expected().toArray()) {
            const QJsonObject state = each.toObject();
            expected << phrase("{}|{}|{}|{}", state["state"].toString("NULL"), state["flights"].toInteger(),
                               state["minutes"].toInteger(), state["late"].toInteger());
        }
        QCOMPARE(expected.size(), 52);
        console.click("viewOutput");
        AWAIT_TEXT(console, "queryStatus", "52 rows");
        console.type("sql", "from byOriginState order by state");
        console.click("runQuery");
        AWAIT_TEXT(console, "queryStatus", "52 rows");
        QCOMPARE(console.text("result").split('\n'), expected);

        console.click("dashboardLink");
        AWAIT_TEXT(console, "completedTile", "1");
        AWAIT_TEXT(console, "pipelines", "delays|Batch|1 job, 0 failed");
        AWAIT_TEXT(console, "jobs", "Completed|delays|v1");
        console.click("jobsLink");
        AWAIT_TEXT(console, "jobs", "52 rows published");
    }
};

PENSTOCK_TEST(FirstUseTest)
#include "FirstUseTest.moc"
