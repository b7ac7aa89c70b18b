#include "engine/secrets/SecretMask.h"
#include "engine/secrets/SecretStore.h"
#include "tests/support/Test.h"

using namespace penstock;

class SecretsTest : public QObject {
    Q_OBJECT

private slots:
    void onlyTheOwnerCanReadASecret()
    {
        const test::Folder folder;
        const Workspace workspace(folder.path());
        SecretStore secrets(workspace);
        secrets.set("db", "old");
        secrets.set("db", " pä55\nword ");
        QCOMPARE(SecretStore(workspace).value("db"), " pä55\nword ");
        QCOMPARE(QDir(workspace.secretsFolder()).entryList(QDir::Files | QDir::Hidden), QStringList{"db"});
        QVERIFY(
            !QFile::permissions(workspace.secretsFolder() + "/db").testAnyFlags(QFile::ReadGroup | QFile::ReadOther));
        secrets.remove("db");
        QVERIFY(secrets.list().empty());
    }

    void wrongNamesAndValuesChangeNothing()
    {
        const test::Folder folder;
        SecretStore secrets{Workspace(folder.path())};
        secrets.set("token", "kept");
        VERIFY_THROWS(Invalid, "not a valid secret name", secrets.set("../penstock.db", "x"));
        VERIFY_THROWS(Invalid, "empty", secrets.set("token", " \n"));
        VERIFY_THROWS(Invalid, "64 KiB", secrets.set("token", QString(maxSecretBytes + 1, 'x')));
        VERIFY_THROWS(Invalid, "not text", secrets.set("token", QString("a") + QChar::Null));
        VERIFY_THROWS(NotFound, "Did you mean", secrets.value("tokn"));
        VERIFY_THROWS(NotFound, "no secret", secrets.remove("../penstock.db"));
        QCOMPARE(secrets.value("token"), "kept");
    }

    void overlappingSecretsAreHiddenWhole()
    {
        SecretMask mask;
        mask.add("abcd");
        mask.add("cdef");
        mask.add("bc");
        QCOMPARE(mask.apply("1 abcdef 2 abcd 3"), "1 *** 2 *** 3");
    }

    void aSecretOfSeveralLinesIsHiddenLineByLine()
    {
        SecretMask mask;
        mask.add("{\r\n  key: 12345,\n\n  user: ann\n}\n");
        QCOMPARE(mask.apply("  key: 12345,"), "  ***");
        QCOMPARE(mask.apply("got {\r\n  key: 12345,\n\n  user: ann\n}"), "got ***");
        QCOMPARE(mask.apply("a {b} c"), "a {b} c");
    }
};

PENSTOCK_TEST(SecretsTest)
#include "SecretsTest.moc"
