#include "engine/control/LoggingConfiguration.h"
#include "engine/logging/JobLog.h"
#include "tests/views/TestConsole.h"
#include "views/logs/LogView.h"

#include <QCheckBox>
#include <QClipboard>
#include <QDialogButtonBox>
#include <QScrollBar>

using namespace penstock;
using namespace penstock::test;

class LogViewerTest : public QObject {
    Q_OBJECT

    /// The page of a job whose log has 20,000 lines of A and B, with an error at 5,000 and another at 15,000.
    static void openLongLog(TestConsole& console)
    {
        const JobId job = console.run("name: w\nsteps: [{name: A, log: a}, {name: B, log: b}]").id;
        JobLog log(console.engine.workspace().logFile(job), {LogLevel::Debug, {}});
        for (int line = 0; line < 20'000; ++line) {
            if (line % 10'000 == 5'000)
                log.logger("w.A").log(LogLevel::Error, "Broke at {}:\n<b>because</b>", line);
            else
                log.logger(line % 4 == 0 ? "w.A" : "w.B")
                    .log(line % 2 ? LogLevel::Debug : LogLevel::Info, "#{}.", line);
        }
        console.navigator.open(placeOf(job));
    }

    static QString copyOf(LogView* view, Qt::KeyboardModifiers more = {})
    {
        QApplication::clipboard()->clear();
        view->activateWindow();
        view->setFocus();
        if (QTest::qWaitFor([&] { return view->hasFocus(); }))
            QTest::keyClick(view, Qt::Key_C, Qt::ControlModifier | more);
        const auto copied = [] { return QApplication::clipboard()->text(); };
        return QTest::qWaitFor([&] { return !copied().isEmpty(); }) ? copied() : "(nothing)";
    }

    static bool isAtEnd(const LogView* view)
    {
        return view->verticalScrollBar()->value() == view->verticalScrollBar()->maximum();
    }

private slots:
    void filtersAndSearchNarrowTheLines()
    {
        TestConsole console;
        openLongLog(console);
        AWAIT_TEXT(console, "logCount", "20,000 lines");
        QVERIFY(isAtEnd(console.find<LogView>("logLines")));
        console.choose("logLevel", "Info");
        AWAIT_TEXT(console, "logCount", "10,000 matching lines");
        console.choose("logLogger", "w.B");
        AWAIT_TEXT(console, "logCount", "5,000 matching lines");
        console.type("logSearch", "#1999");
        QTRY_COMPARE(console.text("logCount"), "3 matching lines");
        console.screenshot("log-search");
    }

    void theFirstErrorIsFoundThroughAnyFilterAndShownWhole()
    {
        TestConsole console;
        openLongLog(console);
        console.type("logSearch", "#19");
        console.click("logFirstError");
        AWAIT_TEXT(console, "logMessage", "Broke at 5000:\n<b>because</b>");
        auto* view = console.find<LogView>("logLines");
        QCOMPARE(view->currentRow(), 5000);
        QVERIFY(view->viewport()->rect().contains(view->rowRect(5000)));
        QVERIFY(!console.find<QCheckBox>("logFollow")->isChecked());
        QCOMPARE(copyOf(view, Qt::ShiftModifier), "Broke at 5000:\n<b>because</b>");

        QTest::mouseClick(view->viewport(), Qt::LeftButton, Qt::ShiftModifier, view->rowRect(4999).center());
        QVERIFY(!console.shows("logMessage"));
        const QStringList lines = copyOf(view).split('\n', Qt::SkipEmptyParts);
        QCOMPARE(lines.size(), 2);
        QCOMPARE(lines[0].sliced(25), "DEBUG w.B\t#4999.");
    }

    void clearingTheSearchShowsTheLinesAroundAMatch()
    {
        TestConsole console;
        openLongLog(console);
        console.type("logSearch", "#777.");
        QTRY_COMPARE(console.text("logCount"), "1 matching line");
        auto* view = console.find<LogView>("logLines");
        QTest::mouseClick(view->viewport(), Qt::LeftButton, {}, view->rowRect(0).center());
        VERIFY_CONTAINS(copyOf(view), "#777.");
        console.type("logSearch", "");
        QTRY_COMPARE(view->currentRow(), 777);
        QVERIFY(view->viewport()->rect().contains(view->rowRect(777)));
    }

    void savesTheLinesThatMatch()
    {
        TestConsole console;
        openLongLog(console);
        console.choose("logLevel", "Errors");
        console.click("logSave");
        const QString path = console.files.filePath("errors.log");
        console.find<QLineEdit>("fileNameEdit")->setText(path);
        QTest::mouseClick(console.find<QDialogButtonBox>("buttonBox")->button(QDialogButtonBox::Save), Qt::LeftButton);
        AWAIT_TEXT(console, "logNotice", "Saved 2 lines");
        QFile saved(path);
        QVERIFY(saved.open(QIODevice::ReadOnly));
        QVERIFY(saved.readAll().endsWith("Broke at 15000:\\n<b>because</b>\n"));
    }

    void followsARunningJobUntilTheUserLooksBack()
    {
        TestConsole console;
        const QByteArray gate = QFile::encodeName(console.files.write("gate", ""));
        const Version version = console.prepare("name: w\nsteps:\n  - name: A\n    command: [sh, -c, 'seq 100 >&2; "
                                                "tail -f -s 0.02 "
                                                + gate + " >&2']");
        console.navigator.open(placeOf(console.worker.submit(version.id)));
        const auto say = [&](const QByteArray& lines) {
            QFile file(gate);
            QVERIFY(file.open(QIODevice::Append) && file.write(lines) > 0);
        };
        AWAIT_TEXT(console, "logCount", "100 lines");
        auto* view = console.find<LogView>("logLines");
        say("one\n");
        AWAIT_TEXT(console, "logCount", "101 lines");
        QVERIFY(isAtEnd(view));

        QTest::keyClick(view, Qt::Key_Home);
        say("two\n");
        AWAIT_TEXT(console, "logCount", "102 lines");
        QCOMPARE(view->verticalScrollBar()->value(), 0);
        console.click("logFollow");
        QVERIFY(isAtEnd(view));
    }

    void linesBelowTheirLevelAreCountedAndLeadToTheEditor()
    {
        TestConsole console;
        const Version version = console.prepare("name: w\nsteps: [{name: A, command: [sh, -c, 'seq 2000; false']}]");
        LoggingConfiguration(console).set(version.id, {{"", LogLevel::Debug}, {"w.A", LogLevel::Warn}});
        console.navigator.open(placeOf(console.run(version).id));
        // The step has one debug line, and its failure brings back the last 1,000 of the command's.
        AWAIT_TEXT(console, "logBelowLevel", "1,001 lines were below their logger's level");
        console.click("editLevels");
        AWAIT_TEXT(console, "loggers", "A|Warn|Warn");
    }

    void aFailedExampleShowsItsCause()
    {
        TestConsole console;
        const Version version = QuickStart(console).prepareExample(defaultProject(), "broken-prices");
        LoggingConfiguration(console).set(version.id,
                                          {{"", LogLevel::Debug}, {"penstock.engine.Workflow", LogLevel::Info}});
        console.navigator.open(placeOf(console.run(version).id));
        console.click("logFirstError");
        auto* view = console.find<LogView>("logLines");
        QTRY_VERIFY(view->currentRow() >= 0);
        VERIFY_CONTAINS(copyOf(view), "ask staff");
        QTest::keyClick(view, Qt::Key_Up);
        QTest::keyClick(view, Qt::Key_Up);
        AWAIT_TEXT(console, "logMessage", "\nselect product, price::decimal");
        console.screenshot("log");
    }
};

PENSTOCK_TEST(LogViewerTest)
#include "LogViewerTest.moc"
