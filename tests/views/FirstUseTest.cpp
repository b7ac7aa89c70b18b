#include "tests/views/TestConsole.h"

using namespace penstock;
using namespace penstock::test;

class FirstUseTest : public QObject {
    Q_OBJECT

private slots:
    void anExampleRunsInOneClick()
    {
        TestConsole console;
        console.click("run.purchases");
        AWAIT_TEXT(console, "jobState", "Completed");
        console.click("dashboardLink");
        AWAIT_TEXT(console, "completedTile", "1");
        AWAIT_TEXT(console, "jobs", "Completed|purchases|v1");
    }
};

PENSTOCK_TEST(FirstUseTest)
#include "FirstUseTest.moc"
