#include "engine/control/Housekeeping.h"
#include "engine/catalog/CatalogStorage.h"
#include "engine/control/Backups.h"
#include "engine/control/CatalogQueries.h"
#include "engine/control/Catalogs.h"
#include "engine/control/Jobs.h"
#include "engine/control/Versions.h"
#include "engine/system/Files.h"
#include "tests/support/ClockedEngine.h"

#include <QDirIterator>

using namespace penstock;
using namespace penstock::test;
using namespace std::chrono_literals;
using std::chrono::days;

namespace {

const QByteArray replacesAndAppends = "name: p\nsteps:\n- {name: R, sql: select 1 as n, output: replaced}\n"
                                      "- {name: A, sql: select 1 as n, output: {layer: appended, mode: append}}\n"
                                      "- {name: L, log: hello, level: warn}\n";

/// Files' own times are real, so these tests start from the real time.
void startFromNow(ClockedEngine& test)
{
    test.setTime(isoText(Clock().now()));
}

QStringList parquetFilesIn(const QString& folder)
{
    QStringList files;
    for (QDirIterator entries(folder, {"*.parquet"}, QDir::Files, QDirIterator::Subdirectories); entries.hasNext();)
        files << entries.next();
    return files;
}

} // namespace

/// Retention, backups and checks.
class HousekeepingTest : public QObject {
    Q_OBJECT

private slots:
    void byDefaultLogsAndThenJobsGoAndEveryVersionStays()
    {
        ClockedEngine test;
        startFromNow(test);
        const Version version = test.prepare(replacesAndAppends);
        const JobId first = test.run(version).id;
        const JobId newest = test.run(version).id;
        test.pass(days(29));
        QCOMPARE(cleanUpInWords(Housekeeping(test).cleanUp()), "There was nothing to remove.");
        test.pass(days(2));
        QCOMPARE(cleanUpInWords(Housekeeping(test).cleanUp()), "Removed 2 logs.");
        QCOMPARE(test.logOf(first), "");
        test.pass(days(5000));
        QCOMPARE(cleanUpInWords(Housekeeping(test).cleanUp()), "Removed 1 job.");
        QCOMPARE(Jobs(test).list({}, {}).front().id, newest);
        QCOMPARE(test.query("p", "select count(*) from appended", 1), "1");
    }

    void versionsExpireButNotTheNewestNorOneThatIsBeingRead()
    {
        ClockedEngine test;
        const Version version = test.prepare(replacesAndAppends);
        for (int job = 0; job < 4; ++job)
            test.run(version);
        Housekeeping(test).setRetention({.catalogVersions = days(1)});
        QCOMPARE(Housekeeping(test).cleanUp().catalogVersions, 0);

        test.pass(days(2));
        qint64 removed = 0;
        const auto cleanUpMidQuery = [&](const Schema&) { removed = Housekeeping(test).cleanUp().catalogVersions; };
        int rows = 0;
        CatalogQueries(test).rows({version.catalogs.output, "from replaced", 2},
                                  {cleanUpMidQuery, [&](const auto&) { ++rows; }});
        QCOMPARE(removed, 1);
        QCOMPARE(rows, 1);

        QCOMPARE(Housekeeping(test).cleanUp().catalogVersions, 2);
        VERIFY_THROWS(NotFound, "has expired", test.query("p", "from replaced", 3));
        QCOMPARE(test.query("p", "select count(*) from appended, replaced"), "4");
        const CatalogSnapshot left = Catalogs(test).snapshot(version.catalogs.output);
        QCOMPARE(size_t(parquetFilesIn(test.engine.workspace().catalogsFolder()).size()),
                 left.layers[0].content.files.size() + left.layers[1].content.files.size());
        QCOMPARE(Backups::check(test.engine.workspace().folder()).problems, QStringList());
    }

    void whatALiveJobUsesStays()
    {
        ClockedEngine test;
        test.files.write("package/in.csv", "n\n1\n");
        const Version version =
            test.prepare("name: p\ninputs: {src.t: {files: in.csv}}\nsteps: [" + test.gateStep() + "]");
        const auto changeInput = [&](const QByteArray& rows) {
            test.files.write("package/in.csv", "n\n" + rows);
            test.query("p-src", "from t");
            test.setTime(isoText(std::max(test.engine.clock().now(), Clock().now()) + days(1)));
        };
        Housekeeping(test).setRetention({0s, 0s, 0s});
        Versions(test).activate(version.id, InputPins{{"src", {1}}});
        changeInput("22\n");
        QCOMPARE(Housekeeping(test).cleanUp().catalogVersions, 0);
        Versions(test).cancel(version.id);

        Versions(test).activate(version.id);
        const JobId job = test.runUpToGate();
        changeInput("333\n");
        const CleanUp removed = Housekeeping(test).cleanUp();
        QCOMPARE(removed.catalogVersions, 1);
        QCOMPARE(removed.stagingFolders, 0);
        QCOMPARE(endOf(test.openGate(job)), "completed");
        QVERIFY(QFile::exists(test.files.filePath("package/in.csv")));
    }

    void keptResultsAndLeftoversGo()
    {
        ClockedEngine test;
        startFromNow(test);
        const JobDetails failed = test.run("name: p\nsteps: [{name: A, sql: select 1 as n}, {name: B, fail: no}]");
        const Context context = test;
        const QString placed =
            CatalogStorage(context.store, context.clock).folderOf(failed.catalogs.output) + "/crashed";
        makeFolder(placed);
        makeFolder(test.engine.workspace().stagingFolder() + "/crashed");
        const ScratchFolder inUse(test.engine.workspace().stagingFolder() + "/busy");
        test.pass(days(6));
        QCOMPARE(Housekeeping(test).cleanUp().stagingFolders, 1);
        QVERIFY(!QFile::exists(placed));
        test.pass(days(2));
        QCOMPARE(Housekeeping(test).cleanUp().stagingFolders, 1);
        QVERIFY(QFile::exists(inUse.path()));
        QCOMPARE(Jobs(test).get(Jobs(test).retry(failed.id)).state, JobState::Submitted);
    }

    void aBackupMadeWhileJobsRunIsWholeAndStandsAlone()
    {
        TestEngine test;
        const Version example = QuickStart(test).prepareExample(defaultProject(), "purchases");
        const Version version = test.prepare(replacesAndAppends);
        const JobId first = Versions(test).activate(version.id);
        for (int job = 0; job < 20; ++job)
            Versions(test).trigger(version.id);
        TestEngine restored;
        const QString copy = restored.files.filePath("copy");
        {
            const Worker worker(test, Worker::Role::Scheduler);
            test.await(first);
            Backups(test).backUp(copy);
            VERIFY_THROWS(Refused, "exists already", Backups(test).backUp(copy));
            VERIFY_THROWS(Invalid, "inside the workspace",
                          Backups(test).backUp(test.engine.workspace().folder() + "/b"));
        }
        QVERIFY(QDir(test.engine.workspace().folder()).removeRecursively());
        QCOMPARE(Backups::check(copy).problems, QStringList());
        QCOMPARE(QFileInfo(copy).permissions() & (QFile::ReadGroup | QFile::ReadOther), QFile::Permissions());

        const Engine engine(copy);
        QCOMPARE(Catalogs(engine).snapshot(version.catalogs.output).layer("appended")->content.rows(),
                 Jobs(engine).count({.state = JobState::Completed}));
        Worker worker(engine, Worker::Role::OwnJobs);
        const auto hasEnded = [](const JobDetails& job) { return isFinished(job.state); };
        QCOMPARE(endOf(Jobs(engine).watch(worker.submit(example.id), hasEnded)), "completed");
    }

    void aCheckNamesEachFileThatIsMissingOrDamaged()
    {
        TestEngine test;
        test.run(replacesAndAppends);
        const Workspace& workspace = test.engine.workspace();
        const QStringList files = parquetFilesIn(workspace.catalogsFolder());
        QFile::remove(files[0]);
        writeFile(files[1], QByteArray(QFileInfo(files[1]).size(), 'x'));
        QDir(workspace.packagesFolder()).removeRecursively();
        const QString problems = Backups::check(workspace.folder()).problems.join('\n');
        VERIFY_CONTAINS(problems, QFileInfo(files[0]).fileName() + ": it is missing.");
        VERIFY_CONTAINS(problems, QFileInfo(files[1]).fileName() + ": it is damaged.");
        VERIFY_CONTAINS(problems, "packages/");
    }
};

PENSTOCK_TEST(HousekeepingTest)
#include "HousekeepingTest.moc"
