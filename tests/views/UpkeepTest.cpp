#include "engine/control/Housekeeping.h"
#include "engine/control/Jobs.h"
#include "tests/support/SetClock.h"
#include "tests/views/TestConsole.h"

#include <QDirIterator>

using namespace penstock;
using namespace penstock::test;
using namespace std::chrono_literals;

class UpkeepTest : public QObject {
    Q_OBJECT

    static constexpr auto numbers = "name: numbers\nsteps: [{name: S, sql: select 1 as n, output: numbers}]";

private slots:
    void aShorterRetentionRemovesOldJobs()
    {
        const auto clock = std::make_shared<SetClock>("2027-01-04T00:00:00Z");
        TestConsole console(clock, Worker::Role::OwnJobs);
        const Version version = console.prepare(numbers);
        console.run(version);
        clock->advance(72h);
        console.run(version);
        console.click("settingsLink");
        console.click("changeRetention");
        console.type("keepJobs", "soon");
        AWAIT_TEXT(console, "keepJobsProblem", "soon");
        console.type("keepJobs", "2d");
        console.screenshot("retention");
        console.confirm();
        AWAIT_TEXT(console, "retention", "Jobs and alerts|2 days");
        console.click("cleanUp");
        console.confirm();
        AWAIT_TEXT(console, "cleanUpOutcome", "Removed 1 job");
        QCOMPARE(Jobs(console).count({}), 1);
    }

    void aBackupIsWholeUntilAFileOfItIsLost()
    {
        TestConsole console;
        console.run(numbers);
        const QString copy = console.files.filePath("copy");
        console.click("settingsLink");
        console.click("backUp");
        console.type("folder", console.files.filePath("package"));
        console.click("confirm");
        AWAIT_TEXT(console, "folderProblem", "empty");
        console.type("folder", copy);
        console.confirm();
        AWAIT_TEXT(console, "backupOutcome", "1 data file");
        console.click("checkWorkspace");
        QCOMPARE(console.text("folder"), copy);
        console.confirm();
        AWAIT_TEXT(console, "backupOutcome", "It is whole.");

        QVERIFY(QFile::remove(QDirIterator(copy, {"*.parquet"}, QDir::Files, QDirIterator::Subdirectories).next()));
        console.click("checkWorkspace");
        console.confirm();
        AWAIT_TEXT(console, "damageDetail", ".parquet");
        console.screenshot("damaged");
    }
};

PENSTOCK_TEST(UpkeepTest)
#include "UpkeepTest.moc"
