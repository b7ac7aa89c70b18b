#include "tests/views/TestConsole.h"

#include <QSpinBox>

using namespace penstock;
using namespace penstock::test;

class AddFilesDialogTest : public QObject {
    Q_OBJECT

private slots:
    void everySettingReachesTheReader()
    {
        for (const char* button : {"putFiles", "linkFiles"}) {
            TestConsole console;
            console.click("catalogsLink");
            console.click("newCatalog");
            console.type("id", "shop");
            console.confirm();
            console.click(button);
            const QString file = console.files.write(
                "de.txt", "Title\nday:n:zip:note\n01/02/2026:1.234:7:caf\xe9\n03/02/2026:5:8:none\n");
            console.type("files", file);
            console.choose("format", "csv");
            console.click("showReadSettings");
            console.type("columns", "zip=DECIMAL(9,2)");
            console.type("delimiter", ":");
            console.type("decimal", ",");
            console.type("dateFormat", "%d/%m/%Y");
            console.type("encoding", "windows-1252");
            console.type("fileColumn", "file");
            console.type("nullText", "none");
            console.find<QSpinBox>("skip")->setValue(1);
            console.confirm();
            QCOMPARE(console.query("shop", "from de").remove(',' + file),
                     "2026-02-01,1234,7.00,café; 2026-02-03,5,8.00,NULL");
            QCOMPARE(console.query("shop", "select distinct file from de"), file);
        }
    }
};

PENSTOCK_TEST(AddFilesDialogTest)
#include "AddFilesDialogTest.moc"
