#include "engine/control/Catalogs.h"
#include "engine/control/Deployments.h"
#include "engine/control/Jobs.h"
#include "engine/control/LoggingConfiguration.h"
#include "engine/control/Pipelines.h"
#include "engine/control/Schedules.h"
#include "engine/control/Templates.h"
#include "engine/control/Versions.h"
#include "engine/definition/PipelineConfig.h"
#include "tests/support/ClockedEngine.h"

using namespace penstock;
using namespace penstock::test;
using namespace std::chrono_literals;

namespace {

const QByteArray onChange = "schedule: {onChange: true}\n";

/// Deploys a pipeline that sums the layer `from` of the catalog `shop` into its layer `to`.
Deployment deploySum(ClockedEngine& test, const QByteArray& name, const QByteArray& from, const QByteArray& to,
                     const QByteArray& settings, const QByteArray& lastStep = "{name: L, log: done}",
                     bool dryRun = false)
{
    test.files.write(name + "/pipeline.yaml",
                     "name: " + name + "\nsteps:\n- {name: S, sql: select sum(n) as n from src." + from
                         + ", output: " + to + "}\n- " + lastStep);
    test.files.write(name + "/deploy.yaml", "catalogs: {output: shop, inputs: {src: shop}}\n" + settings);
    return Deployments(test).deploy(defaultProject(), {.package = test.files.filePath(name), .dryRun = dryRun});
}

void appendToShop(ClockedEngine& test, const QString& layer, int number)
{
    Catalogs(test).put(defaultProject(),
                       {.catalog = Hrn::forCatalog("shop"),
                        .layer = layer,
                        .files = {test.files.write("n.csv", "n\n" + QByteArray::number(number) + '\n')},
                        .append = true});
}

} // namespace

/// Versions that run when their inputs change, pinned inputs, and deploying.
class ChangesTest : public QObject {
    Q_OBJECT

private slots:
    void onePipelinesOutputStartsTheNextJudgedByLayer()
    {
        ClockedEngine test;
        deploySum(test, "first", "raw", "middle", onChange);
        deploySum(test, "second", "middle", "last", onChange);
        appendToShop(test, "other", 1);
        test.runDue();
        QCOMPARE(Jobs(test).count({}), 0);
        appendToShop(test, "RAW", 5);
        test.runDue();
        QCOMPARE(Jobs(test).count({}), 2);
        QCOMPARE(test.query("shop", "from last"), "5");
    }

    void aCycleIsRefused()
    {
        ClockedEngine test;
        deploySum(test, "first", "a", "b", onChange);
        deploySum(test, "second", "b", "c", onChange);
        VERIFY_THROWS(Refused,
                      "third writes a, which starts first; first writes b, which starts second; second writes c, which "
                      "starts third",
                      deploySum(test, "third", "c", "a", onChange));
        VERIFY_THROWS(Refused, "cycle", deploySum(test, "own", "x", "x", onChange));
        VERIFY_THROWS(Refused, "cycle", deploySum(test, "second", "b", "a", onChange));
        VERIFY_THROWS(Refused, "cycle", deploySum(test, "own", "x", "x", onChange, "{name: L, log: x}", true));
        QCOMPARE(Templates(test).list({}).size(), 2U);
        QCOMPARE(deploySum(test, "third", "c", "a", "schedule: {cron: '@daily'}").version->state,
                 VersionState::Scheduled);
    }

    void threeChangesDuringAJobMakeOneJobThatSeesThemAll()
    {
        ClockedEngine test;
        deploySum(test, "p", "raw", "total", onChange, test.gateStep());
        appendToShop(test, "raw", 1);
        test.fire();
        const JobId job = test.runUpToGate();
        for (const int number : {10, 100, 1000}) {
            appendToShop(test, "raw", number);
            test.fire();
        }
        test.openGate(job);
        test.fire();
        test.openGate(test.runUpToGate());
        test.fire();
        QCOMPARE(Jobs(test).count({}), 2);
        QCOMPARE(test.query("shop", "from total"), "1111");
    }

    void aFailedJobIsNotStartedAgainAndAChangeDuringAPauseIsNotLost()
    {
        ClockedEngine test;
        const VersionId version = deploySum(test, "p", "raw", "total", onChange, "{name: F, fail: no}").version->id;
        appendToShop(test, "raw", 1);
        test.runDue();
        Versions(test).pause(version);
        appendToShop(test, "raw", 1);
        test.runDue();
        QCOMPARE(Jobs(test).count({}), 1);
        Versions(test).resume(version);
        test.runDue();
        QCOMPARE(Jobs(test).count({.state = JobState::Failed}), 2);
    }

    void aLinkedFolderTriggersOnceItsFilesAreStill()
    {
        ClockedEngine test;
        deploySum(test, "p", "raw", "total", onChange);
        test.files.write("drop/a.csv", "n\n1\n");
        Catalogs(test).link(defaultProject(), {Hrn::forCatalog("shop"), "raw", {test.files.filePath("drop/*.csv")}});
        const auto waitSeconds = [&](int seconds) {
            for (; seconds > 0; --seconds) {
                test.runDue();
                test.pass(1s);
            }
        };
        QByteArray growing = "n\n";
        for (int second = 0; second < 4; ++second) {
            test.files.write("drop/b.csv", growing += "10\n");
            test.query("shop", "from raw"); // A query records the files as they are, which must not start a job.
            waitSeconds(1);
        }
        QCOMPARE(Jobs(test).count({}), 0);
        waitSeconds(65);
        QCOMPARE(Jobs(test).count({}), 1);
        QCOMPARE(test.query("shop", "from total"), "41");
    }

    void aTickRunsOnlyIfAnInputHasChanged()
    {
        ClockedEngine test;
        const Version version =
            *deploySum(test, "p", "raw", "total", "schedule: {cron: '@hourly', timezone: UTC, onlyOnChange: true}")
                 .version;
        Catalogs(test).link(defaultProject(), {Hrn::forCatalog("shop"), "raw", {test.files.write("a.csv", "n\n1\n")}});
        for (const char* time : {"01:00", "02:00", "03:00", "04:00"}) {
            if (time == QByteArray("04:00"))
                test.files.write("a.csv", "n\n22\n");
            test.setTime(time);
            test.runDue();
        }
        QCOMPARE(test.history(), "01:00 v1 completed, 04:00 v1 completed");
        QCOMPARE(test.skipped(version), "02:00-03:00 x2 unchanged");
    }

    void aBackfillDoesNotUseUpAChange()
    {
        ClockedEngine test;
        const Version version = *deploySum(test, "p", "raw", "{layer: total, mode: append}",
                                           "schedule: {cron: '@hourly', timezone: UTC, onlyOnChange: true}")
                                     .version;
        appendToShop(test, "raw", 1);
        const Time now = test.engine.clock().now();
        Schedules(test).backfill(version.id, {now - 1h, now});
        test.runDue();
        test.fireAt("01:00");
        QCOMPARE(test.history(), "00:00 v1 completed, 01:00 v1 submitted");
    }

    void aChangeWaitsUntilEveryLinkedLayerIsStill()
    {
        ClockedEngine test;
        deploySum(test, "p", "raw", "total", onChange, "{name: Other, sql: from src.other}");
        Catalogs(test).link(defaultProject(),
                            {Hrn::forCatalog("shop"), "other", {test.files.write("o.csv", "n\n1\n")}});
        appendToShop(test, "raw", 1);
        test.runDue();
        QCOMPARE(Jobs(test).count({}), 0);
        test.pass(1min);
        test.runDue();
        QCOMPARE(Jobs(test).count({}), 1);
    }

    void aRunLeavesTheInputOfAnActiveVersionAlone()
    {
        ClockedEngine test;
        test.files.write("package/real.csv", "n\n1\n");
        const Version version =
            test.prepare("name: p\ninputs: {src.t: {files: real.csv}}\nsteps: [{name: S, sql: from src.t}]");
        Versions(test).activate(version.id, Schedule{.onChange = true});
        Worker worker(test, Worker::Role::OwnJobs);
        RunRequest request{test.files.filePath("package"), {{"src.t", {test.files.write("trial.csv", "n\n2\n")}}}};
        VERIFY_THROWS(Refused, "Version 1 of p is scheduled",
                      QuickStart(test).submit(worker, defaultProject(), request));
        QCOMPARE(test.query("p-src", "from t"), "1");
        request.inputs.clear();
        QCOMPARE(endOf(test.await(QuickStart(test).submit(worker, defaultProject(), request))), "completed");
    }

    void deployingRefusesAnothersLayerAndLeavesItsVersionTheOneThatRuns()
    {
        ClockedEngine test;
        const Version first = *deploySum(test, "p", "raw", "total", onChange).version;
        appendToShop(test, "raw", 1);
        test.runDue();
        VERIFY_THROWS(Refused, "written by the pipeline p", deploySum(test, "q", "raw", "total", ""));
        Versions(test).upgrade(deploySum(test, "p", "raw", "sum", onChange).version->id, first.id);
        const VersionId deployed = deploySum(test, "p", "raw", "total", "").version->id;
        QCOMPARE(deploySum(test, "p", "raw", "total", "").changes, QStringList());
        QCOMPARE(Jobs(test).get(Versions(test).trigger(first.pipeline)).version, deployed);
    }

    void aJobConfigPinsInputVersions()
    {
        ClockedEngine test;
        const VersionId version = deploySum(test, "p", "raw", "total", "").version->id;
        appendToShop(test, "raw", 1);
        appendToShop(test, "raw", 10);
        const auto pins = [&](const QByteArray& inputs) {
            return readPipelineJobConfig(
                test.files.write("job.conf", "pipeline.job.catalog-versions.input-catalogs {\n" + inputs + "}"));
        };
        VERIFY_THROWS(Invalid, "line 2: \"all\" is not a processing type",
                      pins("src {processing-type = all, version = 1}"));
        VERIFY_THROWS(Invalid, "since-version is missing", pins("src {processing-type = changes, version = 1}"));
        VERIFY_THROWS(Invalid, "Did you mean src?", Versions(test).activate(version, pins("srce.version = 1")));
        VERIFY_THROWS(NotFound, "no version 7", Versions(test).activate(version, pins("src.version = 7")));
        Versions(test).activate(version, pins("src {processing-type = reprocess, version = 1}"));
        test.runDue();
        QCOMPARE(test.query("shop", "from total"), "1");
        Versions(test).activate(version);
        test.runDue();
        QCOMPARE(test.query("shop", "from total"), "11");
    }

    void thePublicJobConfigsAreRead()
    {
        SKIP_WITHOUT_SHARED();
        const QFileInfoList files = QDir(sharedPath("cases/here-conf")).entryInfoList({"*pipeline-job*"});
        QVERIFY(!files.isEmpty());
        for (const QFileInfo& file : files)
            QVERIFY2(!readPipelineJobConfig(file.filePath()).empty(), qPrintable(file.fileName()));
    }

    void deployingTwiceAndADryRunChangeNothing()
    {
        ClockedEngine test;
        const QByteArray settings = "schedule: {cron: '@hourly', timezone: UTC}\nlogging: {loggers: {p.S: debug}}";
        const QStringList planned =
            deploySum(test, "p", "raw", "total", settings, "{name: L, log: done}", true).changes;
        QVERIFY(Pipelines(test).list({}).empty() && Catalogs(test).list({}).empty());
        QVERIFY(QDir(test.engine.workspace().packagesFolder()).isEmpty());
        const Deployment first = deploySum(test, "p", "raw", "total", settings);
        QCOMPARE(first.changes, planned);
        QCOMPARE(LoggingConfiguration(test).levels(first.version->id).loggers.size(), 1U);
        const Deployment second = deploySum(test, "p", "raw", "total", settings);
        QCOMPARE(second.changes, QStringList());
        QCOMPARE(second.version->id, first.version->id);
    }

    void deployingLosesNoTickAndLeavesAPausedPipelinePaused()
    {
        ClockedEngine test;
        deploySum(test, "p", "raw", "total", "schedule: {cron: '0 * * * *', timezone: UTC, catchUp: all}");
        appendToShop(test, "raw", 1);
        test.setTime("01:10");
        const QByteArray halfPast = "schedule: {cron: '5,30 * * * *', timezone: UTC, catchUp: all}";
        const Version second = *deploySum(test, "p", "raw", "sum", halfPast).version;
        test.setTime("01:30");
        test.runDue();
        QCOMPARE(test.history(), "01:00 v2 completed, 01:30 v2 completed");
        Versions(test).pause(second.id);
        QCOMPARE(deploySum(test, "p", "raw", "total", halfPast).version->state, VersionState::Paused);
        QCOMPARE(deploySum(test, "p", "raw", "total", "").version->state, VersionState::Ready);
    }

    void aWrongDeployFileIsRefusedWithItsLineAndChangesNothing()
    {
        ClockedEngine test;
        const std::pair<const char*, const char*> rows[] = {
            {"shedule: {}", "line 2: Unknown key \"shedule\". Did you mean schedule?"},
            {"schedule:\n  cron: 0 0 31 4 *", "line 3: \"0 0 31 4 *\" can never fire"},
            {"schedule: {timezone: UTC}", "timezone needs a cron expression"},
            {"schedule: {cron: '@daily', onChange: true}", "Give cron or onChange"},
            {"environment: bath", "line 2: There is no environment"},
            {"parameters: {x: 1}", "x"}};
        for (const auto& row : rows)
            VERIFY_THROWS(Invalid, row.second, deploySum(test, "p", "raw", "total", row.first));
        QVERIFY(Catalogs(test).list({}).empty());
    }
};

PENSTOCK_TEST(ChangesTest)
#include "ChangesTest.moc"
