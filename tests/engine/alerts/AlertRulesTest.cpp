#include "engine/control/AlertRules.h"
#include "engine/control/Jobs.h"
#include "engine/control/Pipelines.h"
#include "engine/control/Versions.h"
#include "tests/engine/alerts/AlertingEngine.h"

using namespace penstock;
using namespace penstock::test;
using namespace std::chrono_literals;

/// Each kind of rule fires once, and says when it has cleared.
class AlertRulesTest : public QObject {
    Q_OBJECT

    static Version sales(TestEngine& test, const QString& revenue)
    {
        return test.prepare("name: sales\nparameters: {revenue: 0}\nsteps:\n  - name: Total\n"
                            "    sql: select $revenue as revenue\n    output: totals\n"
                            "    metrics: {revenue: select revenue from Total}\n",
                            {{"revenue", revenue}});
    }

private slots:
    void noSuccessForATime()
    {
        const AlertReceiver receiver;
        AlertingEngine test(receiver);
        const Version version = sales(test, "1");
        test.run(version);
        test.advance(1h);
        AlertRules(test).create("stale", version.pipeline, {RuleKind::NoSuccess, 2h});
        test.startScheduler();
        test.advance(1h);
        AWAIT_EQUAL(receiver.titles(ann), "sales: stale fired");
        QCOMPARE(stateText(AlertRules(test).find("stale")), "firing");

        test.advance(5h);
        test.scheduler.reset();
        test.startScheduler();
        Jobs(test).remove(test.run(version).id);
        test.advance(119min);
        test.run(test.failing());
        AWAIT_EQUAL(receiver.titles(ann), "sales: stale fired; sales: stale cleared; nightly failed");
        test.advance(1min);
        AWAIT_EQUAL(receiver.titles(ann).section("; ", 3), "sales: stale fired");
    }

    void aJobRunningTooLong()
    {
        const AlertReceiver receiver;
        AlertingEngine test(receiver);
        const Version version =
            test.prepare("name: slow\nsteps:\n"
                         "  - {name: Spin, sql: 'select sum(hash(range)) from range(10000000000000)'}\n");
        AlertRules(test).create("late", version.pipeline, {RuleKind::RunsLonger, 10min});
        test.startScheduler();
        const JobId job = Versions(test).activate(version.id);
        test.await(job, JobState::Running);
        test.advance(10min);
        AWAIT_EQUAL(receiver.titles(ann), "slow: late fired");
        VERIFY_CONTAINS(receiver.received()[0]["text"].toString(), jobUrl(job));
        test.advance(1h);
        Jobs(test).cancel(job);
        AWAIT_EQUAL(receiver.titles(ann), "slow: late fired; slow: late cleared");
        VERIFY_CONTAINS(test.newest().text, "ended as canceled after 1 h 10 min");
    }

    void aMetricPastItsBound()
    {
        const AlertReceiver receiver;
        AlertingEngine test(receiver);
        const auto chat = test.channels.save({{}, "Chat", {{webhookKind, receiver.webhook("/hook")}}, {"other"}});
        const PipelineId pipeline = sales(test, "0").pipeline;
        AlertRules(test).create("low", pipeline, {RuleKind::Metric, {}, "revenue < 100"}, chat.id);
        AlertRules(test).create("slip", pipeline, {RuleKind::Metric, {}, "revenu>=1e3"});
        AlertRules(test).create("empty", pipeline, {RuleKind::Metric, {}, "step.Total.records_out != 1"});
        test.startScheduler();
        for (const char* revenue : {"100", "99", "7", "100", "250"})
            QCOMPARE(endOf(test.run(sales(test, revenue))), "completed");
        AWAIT_EQUAL(receiver.titles("/hook"), "sales: low fired; sales: low cleared");
        VERIFY_CONTAINS(receiver.received("/hook")[0]["text"].toString(), "revenue is 99.");
        AWAIT_EQUAL(receiver.titles(ann), "sales: slip cannot be checked");
        VERIFY_CONTAINS(AlertRules(test).find("slip").problem, "Did you mean revenue?");
        QCOMPARE(test.alerts.count({}), 3);
        VERIFY_THROWS(Refused, "The rule low uses", test.channels.remove(chat.id));
    }

    void aQueryThatReturnsRows()
    {
        const AlertReceiver receiver;
        AlertingEngine test(receiver);
        const PipelineId pipeline = sales(test, "0").pipeline;
        AlertRules(test).create("loss", pipeline, {RuleKind::Query, 30s, "select * from totals where revenue < 0;"});
        test.run(sales(test, "-5"));
        test.startScheduler();
        AWAIT_EQUAL(receiver.titles(ann), "sales: loss fired");
        VERIFY_CONTAINS(test.newest().text, "returns 1 row:\n    revenue = -5");
        test.advance(30s);
        test.run(sales(test, "5"));
        test.advance(1min);
        AWAIT_EQUAL(receiver.titles(ann), "sales: loss fired; sales: loss cleared");

        AlertRules(test).create("slip", pipeline, {RuleKind::Query, 30s, "from total"});
        AWAIT_EQUAL(stateText(AlertRules(test).find("slip")), "unchecked");
        VERIFY_CONTAINS(test.newest().text, "Did you mean totals?");
    }

    void wrongRulesAreRefusedAndRulesGoWithTheirPipeline()
    {
        TestEngine test;
        AlertRules rules(test);
        const PipelineId pipeline = Pipelines(test).create(defaultProject(), "sales").id;
        for (const char* bound : {"revenue", "revenue < lots", "revenue < 1,000", "< 5", "a < 1 and b < 2"})
            VERIFY_THROWS(Invalid, "is not a bound", rules.create("r", pipeline, {RuleKind::Metric, {}, bound}));
        VERIFY_THROWS(Invalid, "at least 1s", rules.create("r", pipeline, {RuleKind::NoSuccess, 0s}));
        VERIFY_THROWS(Invalid, "selec", rules.create("r", pipeline, {RuleKind::Query, 1s, "selec 1"}));
        rules.create("r", pipeline, {RuleKind::NoSuccess, 1h});
        VERIFY_THROWS(Refused, "already a rule", rules.create("r", pipeline, {RuleKind::NoSuccess, 1h}));
        Pipelines(test).remove(pipeline);
        QVERIFY(rules.list({}).empty());
    }
};

PENSTOCK_TEST(AlertRulesTest)
#include "AlertRulesTest.moc"
