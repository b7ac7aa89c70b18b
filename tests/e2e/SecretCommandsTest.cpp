#include "tests/e2e/Checks.h"

using namespace penstock;
using namespace penstock::test;

class SecretCommandsTest : public QObject {
    Q_OBJECT

    /// The value as a step gets it, in hexadecimal, which masking does not know.
    static QByteArray valueInAJob(const Shell& shell)
    {
        shell.write("spy/pipeline.yaml",
                    "name: spy\nsteps:\n  - name: Spy\n    env: {KEY: {secret: key}}\n"
                    "    command: [sh, -c, 'printf %s \"$KEY\" | od -An -tx1 >&2']\n");
        const QString job = shell.output("run spy --quiet");
        return QByteArray::fromHex(column(shell.json("job log " + job), "message").toLatin1());
    }

private slots:
    void theValueIsWhatWasMeant_data()
    {
        QTest::addColumn<QByteArray>("input");
        QTest::addColumn<QByteArray>("value");
        const auto row = [](const char* name, const QByteArray& input, const QByteArray& value) {
            QTest::newRow(name) << input << value;
        };
        row("echo", "pä ss\n", "pä ss");
        row("Notepad", "\xef\xbb\xbfpass\r\n", "pass");
        row("PowerShell", QByteArray("\xff\xfep\0w\0\r\0\n\0", 10), "pw");
        row("lines and spaces", " one\r\ntwo \n", " one\r\ntwo \n");
    }
    void theValueIsWhatWasMeant()
    {
        QFETCH(QByteArray, input);
        QFETCH(QByteArray, value);
        const Shell shell;
        shell.write("input", input);
        QCOMPARE(shell.script("penstock secret set key < input").status, 0);
        QCOMPARE(valueInAJob(shell), value);
    }

    void aValueThatComesInPiecesIsReadToItsEnd()
    {
        const Shell shell;
        QCOMPARE(shell.script("(printf one; penstock secret list >&2; printf two) | penstock secret set key").status,
                 0);
        QCOMPARE(valueInAJob(shell), "onetwo");
    }

    void aWrongValueLeavesTheOldOne()
    {
        const Shell shell;
        shell.script("echo old | penstock secret set key");
        VERIFY_EXIT(shell.script("echo | penstock secret set key"), 2, "is empty");
        VERIFY_EXIT(shell.script("printf 'p\\344ss' | penstock secret set key"), 2, "not UTF-8");
        VERIFY_EXIT(shell.script("yes | penstock secret set key"), 2, "larger than 64 KiB");
        VERIFY_EXIT(shell.script("echo new | penstock secret set ../key"), 2, "not a valid secret name");
        QCOMPARE(valueInAJob(shell), "old");
    }

    void nothingShowsTheValue()
    {
        const Shell shell;
        shell.write("leak/pipeline.yaml",
                    "name: leak\nsteps:\n  - name: Leak\n    env: {KEY: {secret: key}}\n"
                    "    command: [sh, -c, 'echo \"denied: $KEY\"; exit 1']\n");
        const Outcome all = shell.script(
            "echo hunter2 | penstock secret set key --json; penstock secret list --json; penstock secret show key; "
            "penstock run leak; job=$(penstock job list --quiet); penstock job show $job --json; penstock job log "
            "$job");
        VERIFY_CONTAINS(all.out, "leak.Leak\tdenied: ***");
        VERIFY_CONTAINS(all.err, "denied: ***");
        QVERIFY(!(all.out + all.err).contains("hunter2"));

        QCOMPARE(shell.output("secret list --quiet"), "key");
        VERIFY_EXIT(shell.run("secret delete kex"), 4, "Did you mean key?");
        shell.output("secret delete key");
        VERIFY_EXIT(shell.run("run leak"), 3, "There is no secret key");
    }
};

PENSTOCK_TEST(SecretCommandsTest)
#include "SecretCommandsTest.moc"
