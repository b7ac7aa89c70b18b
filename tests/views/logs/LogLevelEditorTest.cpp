#include "engine/control/LoggingConfiguration.h"
#include "tests/views/TestConsole.h"

#include <QCompleter>
#include <QMenu>

using namespace penstock;
using namespace penstock::test;

class LogLevelEditorTest : public QObject {
    Q_OBJECT

    static VersionId openExample(TestConsole& console, const QString& name = "purchases")
    {
        const VersionId version = QuickStart(console).prepareExample(defaultProject(), name).id;
        console.navigator.open(placeOf(version));
        return version;
    }

    /// Clicks in the row of a logger: column 1 is its level, and 3 its cross.
    static void clickBeside(TestConsole& console, const QString& label, int column)
    {
        console.clickCell("loggers", label);
        auto* table = console.find<QTableView>("loggers");
        const QRect cell = table->visualRect(table->currentIndex().siblingAtColumn(column));
        QTest::mouseClick(table->viewport(), Qt::LeftButton, {}, cell.center());
    }

    static void pick(const QString& level)
    {
        auto* menu = qobject_cast<QMenu*>(QApplication::activePopupWidget());
        QVERIFY(menu);
        for (QAction* action : menu->actions()) {
            if (action->text() == level)
                return QTest::mouseClick(menu, Qt::LeftButton, {}, menu->actionGeometry(action).center());
        }
        QFAIL("The menu has no such level.");
    }

private slots:
    void aLevelIsChangedSavedRemovedAndReverted()
    {
        TestConsole console;
        const VersionId version = openExample(console);
        clickBeside(console, "purchases", 1);
        pick("Debug");
        AWAIT_TEXT(console, "loggers", "Parser|Inherit|Debug");
        AWAIT_TEXT(console, "loggers", "penstock.engine|Inherit|Warn");
        clickBeside(console, "Root", 1);
        pick("Error");
        QCOMPARE(console.text("levelsStatus"), "2 changes to save.");
        QVERIFY(LoggingConfiguration(console).levels(version) == LogLevels());

        console.click("saveLevels");
        AWAIT_TEXT(console, "levelsStatus", "reach running jobs");
        QVERIFY(LoggingConfiguration(console).levels(version)
                == (LogLevels{LogLevel::Error, {{"purchases", LogLevel::Debug}}}));

        clickBeside(console, "purchases", 3);
        AWAIT_TEXT(console, "loggers", "Parser|Inherit|Error");
        console.click("revertLevels");
        AWAIT_TEXT(console, "loggers", "Parser|Inherit|Debug");
    }

    void aLoggerIsAddedWithCompletionAndOnlyOnce()
    {
        TestConsole console;
        openExample(console);
        console.choose("loggerLevel", "Debug");
        console.type("loggerName", "pars");
        QAbstractItemView* offers = console.find<QLineEdit>("loggerName")->completer()->popup();
        QTRY_VERIFY(offers->isVisible());
        console.screenshot("levels-completion");
        QTest::keyClick(offers, Qt::Key_Down);
        QTest::keyClick(offers, Qt::Key_Return);
        QCOMPARE(console.text("loggerName"), "purchases.Parser");
        console.click("addLogger");
        AWAIT_TEXT(console, "loggers", "Parser|Debug|Debug");

        console.type("loggerName", "purchase.ByProduct\n");
        AWAIT_TEXT(console, "loggers", "purchase.ByProduct ⚠");
        VERIFY_CONTAINS(console.text("unmatchedLoggers"), "matches no class. Did you mean purchases.ByProduct?");

        console.type("loggerName", "purchases.Parser\n");
        VERIFY_CONTAINS(console.text("loggerNameProblem"), "This logger already exists.");
        QCOMPARE(console.text("levelsStatus"), "2 changes to save.");
        offers->hide();
        console.screenshot("levels");
    }

    void editsOutliveOthersSavesAndALookAtAnotherVersion()
    {
        TestConsole console;
        const VersionId version = openExample(console);
        console.type("loggerName", "purchases.Parser\n");
        LoggingConfiguration(console).set(version, {{"penstock.engine", LogLevel::Error}});
        AWAIT_TEXT(console, "loggers", "Publisher|Inherit|Error");
        openExample(console, "broken-prices");
        AWAIT_TEXT(console, "loggers", "Dearest|Inherit|Warn");
        console.navigator.open(placeOf(version));
        AWAIT_TEXT(console, "loggers", "Parser|Info|Info");
        console.click("saveLevels");
        QTRY_COMPARE(LoggingConfiguration(console).levels(version).loggers.size(), 2);
    }
};

PENSTOCK_TEST(LogLevelEditorTest)
#include "LogLevelEditorTest.moc"
