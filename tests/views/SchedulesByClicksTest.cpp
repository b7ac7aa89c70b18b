#include "engine/control/Catalogs.h"
#include "engine/control/Jobs.h"
#include "engine/control/Triggers.h"
#include "engine/control/Versions.h"
#include "tests/support/SetClock.h"
#include "tests/views/TestConsole.h"

using namespace penstock;
using namespace penstock::test;
using namespace std::chrono_literals;

class SchedulesByClicksTest : public QObject {
    Q_OBJECT

    static constexpr auto ticks = "name: ticks\n"
                                  "steps: [{name: S, sql: select 1 as one, output: {layer: ones, mode: append}}]";
    static constexpr auto copier = "name: copier\n"
                                   "inputs: {shop.orders: {files: orders.csv}}\n"
                                   "steps: [{name: S, sql: from shop.orders, output: copy}]";

    std::shared_ptr<SetClock> m_clock;

    static Version hourly(TestConsole& console, const QByteArray& yaml = ticks)
    {
        Version version = console.prepare(yaml);
        Versions(console).activate(version.id, Schedule{"0 * * * *", "UTC"});
        console.click("pipelinesLink");
        return version;
    }

    void pass(TestConsole& console, Duration time)
    {
        m_clock->advance(time);
        Triggers(console).fire();
    }

private slots:
    void initTestCase()
    {
        qputenv("TZ", "UTC");
        tzset();
    }

    void init() { m_clock = std::make_shared<SetClock>("2027-01-04T00:12:00Z"); }

    void theDialogSaysAScheduleInWordsAsItIsTyped()
    {
        TestConsole console(m_clock);
        const Version version = console.prepare(ticks);
        console.click("pipelinesLink");
        console.click("activate");
        console.choose("mode", "On a schedule");
        console.type("cron", "0 0 30 2 *");
        AWAIT_TEXT(console, "cronProblem", "never");
        console.click("confirm");
        QCOMPARE(Versions(console).get(version.id).state, VersionState::Ready);

        console.type("timezone", "Mars/Olympus");
        console.type("cron", "30 2 * * *");
        AWAIT_TEXT(console, "previewProblem", "Mars/Olympus");
        console.type("timezone", "Europe/Berlin");
        console.choose("catchUp", "Run all");
        AWAIT_TEXT(console, "previewHeadline", "At 02:30, every day (Europe/Berlin)");
        VERIFY_CONTAINS(console.text("previewLines"), "Mon 4 Jan 2027 02:30 CET (01:30 here)\nTue 5 Jan");
        console.screenshot("activate");
        console.confirm();

        AWAIT_TEXT(console, "configuration", "Next|01:30, tomorrow 01:30, Wed 6 Jan 01:30");
        QVERIFY(Versions(console).get(version.id).activation.schedule
                == (Schedule{"30 2 * * *", "Europe/Berlin", CatchUp::All}));
        console.click("dashboardLink");
        AWAIT_TEXT(console, "pipelines", "01:30, in 78 min");
        pass(console, 78min);
        AWAIT_TEXT(console, "jobs", "Completed|ticks|v1|Schedule");
        AWAIT_TEXT(console, "pipelines", "tomorrow 01:30");
    }

    void aPauseSkipsItsTimesAndSaysSo()
    {
        TestConsole console(m_clock);
        hourly(console);
        console.click("pause");
        AWAIT_TEXT(console, "versionState", "Paused");
        pass(console, 3h);
        console.click("resume");
        AWAIT_TEXT(console, "skipped", "01:00:00|03:00:00|3|the version was paused");
        AWAIT_TEXT(console, "configuration", "Next|04:00, 05:00, 06:00");
        QCOMPARE(Jobs(console).count({}), 0);
        console.screenshot("scheduled");

        console.click("deactivate");
        AWAIT_TEXT(console, "note", "Its schedule will be lost");
        console.confirm();
        AWAIT_TEXT(console, "versionState", "Ready");
    }

    void newDataStartsAJobAndAPinKeepsOldData()
    {
        TestConsole console;
        console.files.write("package/orders.csv", "price\n1\n");
        const Version version = console.prepare(copier);
        console.click("pipelinesLink");
        console.click("activate");
        console.choose("mode", "When an input changes");
        console.confirm();
        AWAIT_TEXT(console, "configuration", "Next|when copier-shop changes");
        Catalogs(console).link(
            defaultProject(),
            {version.catalogs.inputs.at("shop"), "orders", {console.files.write("new.csv", "price\n2\n")}});
        console.click("viewJobs");
        AWAIT_TEXT(console, "jobs", "Completed|copier|v1|New data");
        QTRY_COMPARE(console.query("copier", "from copy"), "2");

        console.click("back");
        console.click("deactivate");
        console.confirm();
        console.click("activate");
        console.type("pin.shop", "9");
        console.click("confirm");
        AWAIT_TEXT(console, "dialogProblem", "version 9");
        console.click("loadPins");
        console.chooseFile(console.files.write(
            "pipeline-job.conf",
            "pipeline.job.catalog-versions.input-catalogs.shop { processing-type = reprocess, version = 1 }"));
        AWAIT_TEXT(console, "pin.shop", "1");
        console.confirm();
        QTRY_COMPARE_WITH_TIMEOUT(console.query("copier", "from copy"), "1", TestConsole::patienceMs);
    }

    void aTimeWithNoNewDataCanBeSkipped()
    {
        TestConsole console(m_clock);
        console.files.write("package/orders.csv", "price\n1\n");
        console.prepare(copier);
        console.click("pipelinesLink");
        console.click("activate");
        console.choose("mode", "On a schedule");
        console.pick("commonSchedules", "*/15 * * * *");
        console.click("onlyOnChange");
        AWAIT_TEXT(console, "previewHeadline", "if an input has changed");
        console.confirm();
        pass(console, 3min);
        AWAIT_TEXT(console, "configuration", "copier, version 1");
        pass(console, 15min);
        AWAIT_TEXT(console, "skipped", "00:30:00|1|no input had changed");
    }

    void anUpgradeHandsOverTheScheduleAndCanBeRolledBack()
    {
        TestConsole console(m_clock);
        const Version first = hourly(console);
        const Version second = console.prepare(QByteArray(ticks).replace("select 1", "select 2"));
        console.clickCell("list", "v2");
        AWAIT_TEXT(console, "configuration", "Active version|v1");
        console.click("takeOver");
        console.screenshot("upgrade");
        console.confirm();
        AWAIT_TEXT(console, "versionState", "Scheduled");
        QCOMPARE(Versions(console).get(first.id).state, VersionState::Ready);

        console.pick("more", "upgrade");
        console.choose("target", "v1");
        console.confirm();
        AWAIT_TEXT(console, "versionTitle", "ticks v1");
        AWAIT_TEXT(console, "configuration", "Next|01:00");
        QCOMPARE(Versions(console).get(second.id).state, VersionState::Ready);
    }

    void aBackfillShowsItsTimesBeforeItRuns()
    {
        TestConsole console(m_clock);
        hourly(console);
        console.pick("more", "backfill");
        AWAIT_TEXT(console, "previewHeadline", "169 jobs");
        console.screenshot("backfill");
        console.type("from", "last week");
        AWAIT_TEXT(console, "previewProblem", "last week");
        console.type("from", "2027-01-03 20:00");
        console.type("to", "2027-01-03 23:00");
        AWAIT_TEXT(console, "previewHeadline", "3 jobs");
        QCOMPARE(Jobs(console).count({}), 0);
        console.confirm();
        AWAIT_TEXT(console, "jobs", "Completed|ticks|v1|Backfill");
        QTRY_COMPARE_WITH_TIMEOUT(Jobs(console).count({.state = JobState::Completed}), 3, TestConsole::patienceMs);
        QCOMPARE(console.query("ticks", "select count(*) from ones"), "3");
    }

    void aBackfillCanBeCanceledAndKeepsTheSchedule()
    {
        TestConsole console(m_clock, Worker::Role::OwnJobs);
        hourly(console);
        console.pick("more", "backfill");
        console.type("from", "2027-01-03 20:00");
        console.confirm();
        AWAIT_TEXT(console, "jobCount", "5 jobs");
        console.click("back");
        console.pick("more", "cancelBackfill");
        QTRY_COMPARE(Jobs(console).count({.state = JobState::Canceled}), 5);
        AWAIT_TEXT(console, "versionState", "Scheduled");
    }

    void aFailedJobIsRetriedInTwoClicksFromTheDashboard()
    {
        TestConsole console;
        const QString flag = console.files.filePath("mended");
        const JobId failed =
            console
                .run(phrase("name: flaky\n"
                            "steps:\n"
                            "  - {{name: Load, sql: select 7 as n, output: numbers}}\n"
                            "  - {{name: Send, command: [test, -e, '{}'], retries: 1, retryDelay: 1ms}}",
                            flag)
                         .toUtf8())
                .id;
        console.clickCell("jobs", "Failed");
        AWAIT_TEXT(console, "retry", "Retry from Send");
        QCOMPARE(console.text("steps").split('\n').last().section('|', 5, 5), "2");
        console.screenshot("failed");
        console.files.write("mended", "");
        console.click("retry");
        AWAIT_TEXT(console, "jobState", "Completed");
        QCOMPARE(console.query("flaky", "from numbers"), "7");

        console.choose("jobTabs", "Data");
        console.clickCell("data", "Job " + failed.brief());
        AWAIT_TEXT(console, "jobState", "Failed");
        console.click("retry");
        AWAIT_TEXT(console, "problemHeadline", "a newer job has published");
        console.screenshot("refused");
        console.click("retryLatest");
        AWAIT_TEXT(console, "jobState", "Completed");
        QCOMPARE(console.catalogVersion("flaky"), 2);
    }

    void aDeploymentShowsItsChangesFirst()
    {
        TestConsole console(m_clock);
        console.files.write("ticks/pipeline.yaml", ticks);
        console.files.write("ticks/deploy.yaml", "schedule: {cron: '0 6 * * *', timezone: UTC}");
        console.click("pipelinesLink");
        console.click("deploy");
        console.type("package", console.files.filePath("ticks"));
        AWAIT_TEXT(console, "previewLines", "Activate: At 06:00");
        QVERIFY(Catalogs(console).list({}).empty());
        console.screenshot("deploy");
        console.confirm();
        AWAIT_TEXT(console, "configuration", "Next|06:00");

        console.click("deploy");
        console.type("package", console.files.filePath("ticks"));
        AWAIT_TEXT(console, "previewHeadline", "ticks is up to date");
    }

    void schedulesGoOnInTheBackgroundAfterTheWindowCloses()
    {
        TestConsole console(m_clock);
        hourly(console);
        AWAIT_TEXT(console, "engineStatus", "1 schedule active\n● Engine running here");
        console.window.close();
        AWAIT_TEXT(console, "note", "1 schedule will not fire");
        console.screenshot("closing");
        console.confirm();
        QVERIFY(console.window.isHidden());

        pass(console, 48min);
        QTRY_COMPARE_WITH_TIMEOUT(Jobs(console).count({.state = JobState::Completed}), 1, TestConsole::patienceMs);
        console.window.present({});
        AWAIT_TEXT(console, "configuration", "ticks, version 1");
    }
};

PENSTOCK_TEST(SchedulesByClicksTest)
#include "SchedulesByClicksTest.moc"
