#include "tests/e2e/Checks.h"

using namespace penstock;
using namespace penstock::test;

/// Real full and read-only file systems, mounted where only the test sees them, and a damaged database.
class DiskFaultsTest : public QObject {
    Q_OBJECT

    std::optional<Shell> m_shell;

    /// Runs a script with a small file system of its own at `disk`, on which one job has completed.
    Outcome onSmallDisk(const QByteArray& script)
    {
        m_shell->write("script",
                       "mkdir disk; mount -t tmpfs -o size=8m none disk; export PENSTOCK_WORKSPACE=$PWD/disk/w\n"
                       "penstock run numbers --quiet >/dev/null\n"
                           + script);
        return m_shell->script("unshare --map-root-user --mount sh script");
    }

    bool canMount() { return m_shell->script("unshare --map-root-user --mount mount -t tmpfs none .").status == 0; }

private slots:
    void init()
    {
        m_shell.emplace();
        m_shell->write("numbers/pipeline.yaml",
                       "name: numbers\nparameters: {rows: 3}\nsteps:\n- name: N\n"
                       "  sql: select hash(range) as n from range($rows)\n  output: {layer: n, mode: append}\n");
    }

    void aJobThatFillsTheDiskFailsAndLosesNothing()
    {
        if (!canMount())
            QSKIP("This user may not mount a file system in a namespace.");
        const Outcome outcome = onSmallDisk(R"sh(
            penstock run numbers --runtime-config rows=5000000 --quiet >/dev/null; echo $?
            penstock workspace check --quiet >/dev/null; echo $?
            penstock catalog query numbers 'select count(*) from n' --quiet)sh");
        QCOMPARE(outcome.out.simplified(), "3 0 3");
        VERIFY_CONTAINS(outcome.err, "No space left on device");
    }

    void aFullDiskRefusesChangesUntilThereIsRoom()
    {
        if (!canMount())
            QSKIP("This user may not mount a file system in a namespace.");
        const Outcome outcome = onSmallDisk(R"sh(
            cat /dev/zero >disk/filler 2>/dev/null
            penstock run numbers --quiet; echo $?
            penstock pipeline create other --quiet; echo $?
            rm disk/filler
            penstock run numbers --quiet >/dev/null; echo $?
            penstock workspace check --quiet >/dev/null; echo $?
            penstock catalog query numbers 'select count(*) from n' --quiet)sh");
        QCOMPARE(outcome.out.simplified(), "3 3 0 0 6");
        QVERIFY2(outcome.err.count("No space left on device") == 2, qPrintable(outcome.err));
    }

    void aReadOnlyWorkspaceSaysSo()
    {
        if (!canMount())
            QSKIP("This user may not mount a file system in a namespace.");
        const Outcome outcome = onSmallDisk(R"sh(
            mount -o remount,ro disk
            penstock run numbers --quiet; echo $?
            mount -o remount,rw disk
            penstock catalog query numbers 'select count(*) from n' --quiet)sh");
        QCOMPARE(outcome.out.simplified(), "3 3");
        VERIFY_CONTAINS(outcome.err, "on a disk that can be written");
    }

    void aDamagedDatabaseIsLeftAsItIsAndItsBackupServes()
    {
        m_shell->output("run numbers");
        m_shell->output("workspace backup copy");
        m_shell->script("dd if=/dev/zero of=workspace/penstock.db bs=4096 seek=1 count=80 conv=notrunc");
        const QString before = m_shell->script("cksum workspace/penstock.db workspace/catalogs/*/*/*").out;
        for (const char* line : {"run numbers", "job list", "workspace clean"})
            VERIFY_EXIT(m_shell->run(line), 3, "is damaged");
        VERIFY_EXIT(m_shell->run("workspace check"), 3, "problem");
        QCOMPARE(m_shell->script("cksum workspace/penstock.db workspace/catalogs/*/*/*").out, before);

        m_shell->output("workspace check copy");
        QCOMPARE(m_shell->output("--workspace copy catalog query numbers \"select count(*) from n\" --quiet"), "3");
        VERIFY_EXIT(m_shell->run("workspace check numbers"), 4, "not a workspace");

        m_shell->write("copy/penstock.db", "");
        VERIFY_EXIT(m_shell->run("workspace check copy"), 3, "1 problem");
        VERIFY_EXIT(m_shell->run("--workspace copy job list"), 3, "it is empty, though the workspace holds data");
        QCOMPARE(QFileInfo(m_shell->filePath("copy/penstock.db")).size(), 0);
    }
};

PENSTOCK_TEST(DiskFaultsTest)
#include "DiskFaultsTest.moc"
