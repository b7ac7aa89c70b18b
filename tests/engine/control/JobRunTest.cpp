#include "engine/control/Catalogs.h"
#include "engine/control/Pipelines.h"
#include "engine/control/Templates.h"
#include "engine/control/Versions.h"
#include "engine/control/Worker.h"
#include "tests/support/TestEngine.h"

using namespace penstock;
using namespace penstock::test;

/// What one job reads, computes and publishes.
class JobRunTest : public QObject {
    Q_OBJECT

private slots:
    void examplesShowEachOutcome()
    {
        TestEngine test;
        const auto runExample = [&](const QString& name) {
            return test.run(QuickStart(test).prepareExample(defaultProject(), name));
        };
        const JobDetails purchases = runExample("purchases");
        QCOMPARE(endOf(purchases), "completed");
        QCOMPARE(stepStates(purchases),
                 "Parser completed, ByCustomer completed, ByProduct completed, ProblemLogger skipped");
        QCOMPARE(purchases.steps[0].counters.at("records_out"), 5);
        QCOMPARE(purchases.rowsPublished, 12);
        QCOMPARE(test.query("purchases", "from customerPurchases order by total desc"), "joe,120; bob,30; cat,26");
        QCOMPARE(test.query("purchases", "from productPurchases order by total desc"),
                 "apple,130; pineapple,20; pop,14; bottle,12");

        const JobDetails garbled = runExample("garbled-purchases");
        QCOMPARE(stepStates(garbled), "Parser completed, ByCustomer skipped, ProblemLogger completed");
        VERIFY_CONTAINS(test.logOf(garbled.id), "Too few events could be parsed");

        const JobDetails broken = runExample("broken-prices");
        QCOMPARE(stepStates(broken), "Products completed, Prices failed, Dearest skipped");
        VERIFY_CONTAINS(endOf(broken), "ask staff");
        QCOMPARE(test.catalogVersion("broken-prices"), 0);
        QCOMPARE(QDir(test.engine.workspace().stagingFolder()).entryList(QDir::AllEntries | QDir::NoDotAndDotDot),
                 {"kept-" + broken.id.text()});
    }

    void totalsNeedExactlyTheShare_data()
    {
        QTest::addColumn<int>("garbled");
        QTest::addColumn<QString>("outcome");
        QTest::newRow("80 %") << 20 << "ProblemLogger skipped";
        QTest::newRow("79 %") << 21 << "ProblemLogger completed";
    }
    void totalsNeedExactlyTheShare()
    {
        QFETCH(int, garbled);
        QFETCH(QString, outcome);
        TestEngine test;
        QuickStart::copyExample("purchases", test.files.filePath("example"));
        test.files.write("example/events.txt",
                         QByteArray("ann bought 2.5 figs for $3\n").repeated(garbled)
                             + QByteArray("ann bought 2 figs for $3\n").repeated(100 - garbled));
        VERIFY_CONTAINS(
            stepStates(test.run(QuickStart(test).prepare(defaultProject(), {test.files.filePath("example")}))),
            outcome);
    }

    void anExampleAndItsCopyTakeTurns()
    {
        TestEngine test;
        QuickStart::copyExample("purchases", test.files.filePath("copy"));
        VERIFY_THROWS(Refused, "already exists", QuickStart::copyExample("purchases", test.files.filePath("copy")));
        const Version builtIn = QuickStart(test).prepareExample(defaultProject(), "purchases");
        test.files.write("copy/events.txt", "ann bought 2 figs for $3\n");
        const Version copied = QuickStart(test).prepare(defaultProject(), {test.files.filePath("copy")});
        QCOMPARE(copied.id, builtIn.id);
        QCOMPARE(endOf(test.run(copied)), "completed");
        QCOMPARE(test.query("purchases", "from customerPurchases"), "ann,3");
        QCOMPARE(endOf(test.run(QuickStart(test).prepareExample(defaultProject(), "purchases"))), "completed");
        QCOMPARE(test.query("purchases", "select sum(total) from customerPurchases"), "176");
    }

    void runReusesWhatHasNotChanged()
    {
        TestEngine test;
        const QByteArray yaml = "name: p\nparameters: {n: 1}\ninputs: {in.t: {files: t.csv}}\n"
                                "steps: [{name: S, sql: 'select sum(a) * $n as s from \"in\".t', output: o}]\n";
        test.files.write("package/t.csv", "a\n1\n");
        const Version first = test.prepare(yaml);
        test.files.write("package/t.csv", "a\n1\n20\n");
        QCOMPARE(test.prepare(yaml).id, first.id);
        QCOMPARE(Templates(test).files(first.pipelineTemplate).size(), 1);

        const Version second = test.prepare(yaml, {{"n", "2"}});
        QCOMPARE(second.number, 2);
        QCOMPARE(second.pipelineTemplate, first.pipelineTemplate);
        QCOMPARE(endOf(test.run(second)), "completed");
        QCOMPARE(test.query("p", "from o"), "42");
        QVERIFY(test.prepare(yaml + "# edited\n").pipelineTemplate != first.pipelineTemplate);
    }

    void eventsMayEndAsEditorsLeaveThem()
    {
        TestEngine test;
        test.files.write("package/events.txt", "bob bought 3 apples for $30  \r\njoe bought 1 pop for $4\r\n\r\n\r\n");
        QVERIFY(QFile::copy(":/examples/purchases/parse.sql", test.files.filePath("package/parse.sql")));
        QFile yaml(":/examples/purchases/pipeline.yaml");
        QVERIFY(yaml.open(QIODevice::ReadOnly));
        QCOMPARE(endOf(test.run(yaml.readAll())), "completed");
        QCOMPARE(test.query("purchases", "from customerPurchases order by all"), "bob,30; joe,4");
    }

    void badInputLeavesNothingBehind()
    {
        TestEngine test;
        const QByteArray start = "name: p\ninputs: {src.t: {files: t.csv}}\nsteps: [{name: S, sql: ";
        VERIFY_THROWS(Invalid, "t.csv", test.prepare(start + "from src.t}]"));
        test.files.write("package/t.csv", "a,b\n1,\"cut off");
        VERIFY_THROWS(Invalid, "line 2", test.prepare(start + "from src.t}]"));
        test.files.write("package/t.csv", "a\n1\n");
        VERIFY_THROWS(Invalid, "pipeline.yaml, line 3", test.prepare(start + "selec 1 fro}]"));
        VERIFY_THROWS(Invalid, "nothing", test.prepare(start + "from src.t}]", {{"nothing", "1"}}));
        QVERIFY(Catalogs(test).list({}).empty());
        QVERIFY(Pipelines(test).list({}).empty());
        QVERIFY(Templates(test).list({}).empty());
    }

    void aFailedJobPublishesNothing()
    {
        TestEngine test;
        const QByteArray yaml = "name: p\nparameters: {n: 1}\nsteps:\n"
                                "  - {name: A, sql: select $n as n, output: a}\n"
                                "  - {if: $n > 1, then: [{name: Stop, fail: Too large}]}\n"
                                "  - {name: B, sql: select $n as n, output: {layer: b, mode: append}}\n";
        QCOMPARE(test.run(yaml).outputVersion, 1);
        const JobDetails failed = test.run(test.prepare(yaml, {{"n", "2"}}));
        QCOMPARE(endOf(failed), "failed in Stop: Too large");
        QVERIFY(!failed.outputVersion);
        QCOMPARE(test.catalogVersion("p"), 1);
        QCOMPARE(test.query("p", "from a, b"), "1,1");
    }

    void everyOutputModeBuildsOnTheLastJob()
    {
        TestEngine test;
        const QByteArray yaml =
            "name: p\nparameters: {day: mon, n: 1}\nsteps:\n"
            "  - {name: A, sql: 'select $day as d, $n as n', output: latest}\n"
            "  - {name: B, sql: from A, output: {layer: every, mode: append}}\n"
            "  - {name: C, sql: from A, output: {layer: daily, mode: replace, partition: [d]}}\n"
            "  - {name: D, sql: from A, output: {layer: sums, mode: merge, key: [d], combine: {n: sum}}}\n";
        for (const auto& [day, n] : {std::pair("mon", "1"), {"tue", "2"}, {"mon", "4"}})
            QCOMPARE(endOf(test.run(test.prepare(yaml, {{"day", day}, {"n", n}}))), "completed");
        QCOMPARE(test.query("p", "from latest"), "mon,4");
        QCOMPARE(test.query("p", "from every"), "mon,1; tue,2; mon,4");
        QCOMPARE(test.query("p", "from daily order by d"), "mon,4; tue,2");
        QCOMPARE(test.query("p", "from sums order by d"), "mon,5; tue,2");
        QCOMPARE(test.query("p", "from sums", 1), "mon,1");
    }

    void queuedJobsOnOneCatalogLoseNoUpdate()
    {
        TestEngine test;
        const Hrn counter = Catalogs(test).create(defaultProject(), Hrn::forCatalog("counter")).hrn;
        Catalogs(test).put(defaultProject(), {counter, "t", {test.files.write("t.csv", "n\n10\n")}});
        test.files.write("package/pipeline.yaml",
                         "name: p\nsteps: [{name: S, sql: select n + 1 as n from self.t, output: t}]");
        const Template stored = Templates(test).create(
            defaultProject(), {"p", "batch", test.files.filePath("package"), "pipeline.yaml", {"self"}});
        const Version version = Versions(test).create(
            {"", Pipelines(test).create(defaultProject(), "p").id, stored.id, {{{"self", counter}}, counter}});
        JobId last;
        for (int job = 0; job < 3; ++job)
            last = Versions(test).trigger(version.id);
        const Worker worker(test, Worker::Role::Scheduler);
        QCOMPARE(test.await(last).inputVersions.at("self"), 3);
        QCOMPARE(test.query("counter", "from t"), "13");
    }

    void pipelinesShareACatalogButNotALayer()
    {
        TestEngine test;
        const Version first = test.prepare("name: first\nsteps: [{name: S, sql: select 1 as n, output: a}]");
        QCOMPARE(endOf(test.run(first)), "completed");
        const Worker worker(test, Worker::Role::Scheduler);
        const auto writeBeside = [&](const QByteArray& layer) {
            const Version other =
                test.prepare("name: second\nsteps: [{name: S, sql: select 2 as n, output: " + layer + "}]");
            return endOf(test.await(Versions(test).trigger(other.id, {.catalogs = first.catalogs})));
        };
        QCOMPARE(writeBeside("b"), "completed");
        VERIFY_CONTAINS(writeBeside("a"), "first");
        QCOMPARE(test.query("first", "from a, b"), "1,2");
    }

    void aLinkedFileThatChangesDuringTheJobFailsIt()
    {
        TestEngine test;
        const QString data = test.files.write("package/t.csv", "a\n1\n");
        const JobDetails job = test.run(("name: p\ninputs: {src.t: {files: t.csv}}\nsteps:\n"
                                         "  - {name: Read, sql: from src.t, output: o}\n"
                                         "  - {name: Change, command: [truncate, -s, '2', '"
                                         + data + "']}\n")
                                            .toUtf8());
        QCOMPARE(job.state, JobState::Failed);
        VERIFY_CONTAINS(endOf(job), "t.csv");
        QCOMPARE(test.catalogVersion("p"), 0);
    }

    void aCommandTakesAndGivesRows()
    {
        TestEngine test;
        test.files.write("package/copy.sh", "cp \"$PENSTOCK_INPUT\" \"$PENSTOCK_OUTPUT\"\n");
        const JobDetails job = test.run("name: p\nsteps:\n"
                                        "  - {name: Rows, sql: \"select '007' as id, 1.10 as amount\"}\n"
                                        "  - {name: Copy, command: [sh, copy.sh], input: Rows, output: copied}\n"
                                        "  - {name: None, command: ['true'], columns: {id: varchar}, output: none}\n");
        QCOMPARE(endOf(job), "completed");
        QCOMPARE(test.query("p", "select id, amount = 1.1 from copied"), "007,true");
        QCOMPARE(test.query("p", "select count(id) from none"), "0");
    }

    void builtInParametersFollowTheHistory()
    {
        TestEngine test;
        const Version version =
            test.prepare("name: p\nsteps:\n  - name: S\n    output: {layer: o, mode: append}\n"
                         "    sql: select epoch_ms($scheduledTime) as now, epoch_ms($lastSuccessTime) as before\n");
        const qint64 first = test.run(version).created.time_since_epoch().count();
        const qint64 second = test.run(version).created.time_since_epoch().count();
        QCOMPARE(test.query("p", "from o"), phrase("{0},NULL; {1},{0}", first, second));
    }

    void unitsCapThreadsAndMemory()
    {
        TestEngine test;
        const Version free =
            test.prepare("name: p\nsteps:\n  - name: S\n    output: o\n"
                         "    sql: select current_setting('threads') as t, current_setting('memory_limit') as m\n");
        const Version capped = Versions(test).create(
            {"", free.pipeline, free.pipelineTemplate, free.catalogs, {}, {.workerProfile = "HS1B"}});
        QCOMPARE(endOf(test.run(capped)), "completed");
        QCOMPARE(test.query("p", "from o"), "1,2.0 GiB");
    }

    void aMissingLayerGetsTheNearestName()
    {
        TestEngine test;
        const Version source = test.prepare("name: source\nsteps: [{name: S, sql: select 1 as n, output: orders}]");
        test.run(source);
        test.files.write("package/pipeline.yaml", "name: p\nsteps: [{name: S, sql: from shop.order_s}]");
        const Template stored = Templates(test).create(
            defaultProject(), {"p", "batch", test.files.filePath("package"), "pipeline.yaml", {"shop"}});
        const Hrn shop = source.catalogs.output;
        const Version version = Versions(test).create({"", source.pipeline, stored.id, {{{"shop", shop}}, shop}});
        VERIFY_CONTAINS(endOf(test.run(version)), "has no layer order_s. Did you mean orders?");
    }
};

PENSTOCK_TEST(JobRunTest)
#include "JobRunTest.moc"
