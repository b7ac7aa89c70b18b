#include "engine/secrets/SecretStore.h"
#include "tests/views/TestConsole.h"

#include <QApplication>
#include <QClipboard>

using namespace penstock;
using namespace penstock::test;

class SecretsCardTest : public QObject {
    Q_OBJECT

private slots:
    void aSecretIsAddedReplacedAndDeleted()
    {
        TestConsole console;
        const SecretStore store(console.engine.workspace());
        console.click("settingsLink");
        console.click("newSecret");
        console.type("secretName", "db-password");
        console.click("confirm");
        AWAIT_TEXT(console, "secretValueProblem", "is empty");
        console.type("secretValue", "hunter2");
        QVERIFY(!console.find<QLineEdit>("secretValue")->displayText().contains("hunter2"));
        console.confirm();
        QCOMPARE(store.value("db-password"), "hunter2");

        console.clickCell("secrets", "db-password");
        console.click("replaceSecret");
        QApplication::clipboard()->setText("a key\nof two lines\n");
        QTest::keyClick(console.find("secretValue"), Qt::Key_V, Qt::ControlModifier);
        console.screenshot("secrets");
        console.confirm();
        QCOMPARE(store.value("db-password"), "a key\nof two lines\n");

        console.click("deleteSecret");
        console.confirm();
        QVERIFY(store.list().empty());
    }
};

PENSTOCK_TEST(SecretsCardTest)
#include "SecretsCardTest.moc"
