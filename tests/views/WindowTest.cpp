#include "engine/control/Jobs.h"
#include "engine/control/Pipelines.h"
#include "engine/control/Projects.h"
#include "engine/control/Versions.h"
#include "tests/support/Shell.h"
#include "tests/views/TestConsole.h"
#include "views/window/LinkServer.h"

#include <QAbstractButton>
#include <QHeaderView>
#include <QScrollBar>
#include <QTextDocument>
#include <QToolTip>

using namespace penstock;
using namespace penstock::test;

class WindowTest : public QObject {
    Q_OBJECT

    static constexpr auto quick = "name: quick\nsteps: [{name: Say, log: hello}]";
    static constexpr auto slow = "name: slow\nsteps: [{name: Wait, command: [sleep, '600']}]";

    static void visitPages(TestConsole& console, const JobId& job, const std::function<void()>& look)
    {
        const std::vector<std::pair<Place, QString>> pages{
            {{"dashboard"}, "failedTile"}, {{"pipelines"}, "versionTitle"}, {{"templates"}, "templateTitle"},
            {{"jobs"}, "jobCount"},        {placeOf(job), "jobTitle"},      {{"catalogs"}, "catalogTitle"},
            {{"settings"}, "projects"}};
        for (const auto& [place, sign] : pages) {
            console.navigator.open(place);
            console.find(sign);
            look();
        }
    }

private slots:
    void anActivatedVersionRunsUntilItIsCanceled()
    {
        TestConsole console;
        console.prepare(slow);
        console.clickCell("pipelines", "slow");
        console.click("activate");
        console.confirm();
        AWAIT_TEXT(console, "versionState", "Running");
        QVERIFY(!console.shows("activate"));
        console.click("cancel");
        AWAIT_TEXT(console, "versionState", "Ready");
        console.click("viewJobs");
        AWAIT_TEXT(console, "jobs", "Canceled|slow");
    }

    void aJobOfAnotherProcessShowsLiveAndCanBeCanceled()
    {
        TestConsole console;
        const Shell shell(console.engine.workspace().folder());
        shell.write("slow/pipeline.yaml", slow);
        const auto process = shell.start("run slow");
        AWAIT_TEXT(console, "runningTile", "1");
        console.clickCell("jobs", "Running");
        AWAIT_TEXT(console, "steps", "Running|Wait");
        QCOMPARE(console.worker.runningJobs(), 0);
        console.click("cancelJob");
        AWAIT_TEXT(console, "jobState", "Canceled");
        VERIFY_EXIT(Shell::finish(*process), 3, "canceled");
    }

    void aTileFiltersTheJobsUntilItIsClickedAgain()
    {
        TestConsole console;
        console.run(quick);
        console.run("name: bad\nsteps: [{name: S, fail: broken}]");
        AWAIT_TEXT(console, "jobs", "S: broken");
        console.click("failedTile");
        QTRY_VERIFY(!console.text("jobs").contains("quick"));
        QCOMPARE(console.text("stateFilter"), "Failed");
        QCOMPARE(console.text("completedTile"), "1");
        console.click("failedTile");
        AWAIT_TEXT(console, "jobs", "quick");
    }

    void newJobsMoveNeitherTheSelectionNorTheRowsInView()
    {
        TestConsole console(std::make_shared<Clock>(), Worker::Role::OwnJobs);
        const Version version = console.prepare(quick);
        const auto submit = [&](int jobs) {
            while (jobs-- > 0)
                Versions(console).trigger(version.id);
        };
        submit(250);
        console.click("jobsLink");
        AWAIT_TEXT(console, "jobCount", "250 jobs");
        auto* table = console.find<Table>("jobs");
        table->verticalScrollBar()->setValue(190);
        const auto topKey = [&] { return table->indexAt({1, 1}).data(KeyRole).toString(); };
        QTRY_VERIFY(!topKey().isEmpty());
        table->selectRow(195);
        const QString top = topKey();
        const QString selected = table->selectedKey();

        submit(30);
        AWAIT_TEXT(console, "jobCount", "280 jobs");
        QTRY_COMPARE(table->currentIndex().row(), 225);
        QCOMPARE(table->selectedKey(), selected);
        QCOMPARE(topKey(), top);
    }

    void aClickOnAHeadingSortsTheHistory()
    {
        TestConsole console;
        console.run("name: bad\nsteps: [{name: S, fail: broken}]");
        console.run(quick);
        console.click("jobsLink");
        const QHeaderView* header = console.find<Table>("jobs")->horizontalHeader();
        const auto first = [&] { return console.text("jobs").section('|', 1, 1); };
        QTRY_COMPARE(first(), "quick");
        for (const char* expected : {"bad", "quick"}) {
            QTest::mouseClick(header->viewport(), Qt::LeftButton, {}, {header->sectionPosition(1) + 30, 10});
            QTRY_COMPARE(first(), expected);
        }
    }

    void oneJobCanRunWithOtherParameters()
    {
        TestConsole console;
        console.prepare("name: n\nparameters: {size: 1}\nsteps: [{name: S, sql: select $size as size, output: size}]");
        console.click("pipelinesLink");
        console.pick("more", "runWith");
        console.type("parameter.size", "many");
        AWAIT_TEXT(console, "parameter.sizeProblem", "many");
        console.type("parameter.size", "5");
        console.confirm();
        AWAIT_TEXT(console, "jobState", "Completed");
        QCOMPARE(console.query("n", "from size"), "5");
    }

    void aLinkedCatalogCanBeReadButNotChanged()
    {
        TestConsole console;
        console.run("name: prices\nsteps: [{name: S, sql: select 42 as price, output: prices}]");
        Projects(console).create(ProjectId("retail"), "Retail");
        console.click("settingsLink");
        console.clickCell("projects", "Retail");
        console.click("linkCatalog");
        console.confirm();
        console.choose("scope", "Retail");
        console.click("catalogsLink");
        AWAIT_TEXT(console, "catalogSummary", "read-only");
        AWAIT_TEXT(console, "result", "42");
        QVERIFY(!console.shows("putFiles"));
    }

    void backAndForwardRetraceTheWay()
    {
        TestConsole console;
        console.run(quick);
        console.clickCell("jobs", "quick");
        console.click("openVersion");
        AWAIT_TEXT(console, "versionTitle", "quick v1");
        console.click("back");
        AWAIT_TEXT(console, "jobState", "Completed");
        console.click("back");
        QVERIFY(console.shows("dashboardPage"));
        console.click("forward");
        QVERIFY(console.shows("jobPage"));
    }

    void aLinkOpensItsJobInTheOpenWindow()
    {
        TestConsole console;
        const JobId job = console.run(quick).id;
        const Workspace& workspace = console.engine.workspace();
        QVERIFY(!LinkServer::handOver(workspace, jobUrl(job)));
        const LinkServer links(workspace, [&](const QString& url) { console.window.present(url); });
        QProcess second;
        second.start(QCoreApplication::applicationDirPath() + "/penstock-console",
                     {"--workspace", workspace.folder(), jobUrl(job)});
        AWAIT_TEXT(console, "jobTitle", job.brief());
        QVERIFY(second.state() == QProcess::NotRunning || second.waitForFinished());
        QCOMPARE(second.exitCode(), 0);

        QVERIFY(LinkServer::handOver(workspace, jobUrl(JobId::generate())));
        AWAIT_TEXT(console, "missingHeadline", "no job");
        QVERIFY(LinkServer::handOver(workspace, "penstock://nonsense"));
        AWAIT_TEXT(console, "problemHeadline", "is not a link");
    }

    void closingWhileAJobRunsAsksFirst()
    {
        TestConsole console;
        console.await(Versions(console).trigger(console.prepare(slow).id), JobState::Running);
        QTRY_COMPARE(console.worker.runningJobs(), 1);
        QVERIFY(!console.window.close());
        AWAIT_TEXT(console, "note", "1 running job will be stopped");
        console.click("dismiss");
        QVERIFY(console.window.isVisible());
        console.window.close();
        console.click("stopEngine");
        QVERIFY(console.window.isHidden());
    }

    void deletingSaysWhatWillBeLost()
    {
        TestConsole console;
        console.run(quick);
        console.click("pipelinesLink");
        console.pick("more", "deleteVersion");
        AWAIT_TEXT(console, "note", "logs of 1 job");
        console.confirm();
        AWAIT_TEXT(console, "instead", "no versions");
        console.click("deletePipeline");
        console.confirm();
        AWAIT_TEXT(console, "instead", "No pipelines yet");
        QCOMPARE(Jobs(console).count({}), 0);
    }

    void textThatLooksLikeHtmlStaysText()
    {
        const QString html = "<h1>Big</h1> & <i>slanted</i>";
        TestConsole console;
        const JobId job =
            console.run(phrase("name: odd\ndescription: '{0}'\nsteps: [{{name: S, fail: '{0}'}}]", html).toUtf8()).id;
        Pipelines(console).create(defaultProject(), "z" + html);
        int labelsSeen = 0;
        visitPages(console, job, [&] {
            for (const QLabel* label : console.window.findChildren<QLabel*>()) {
                if (label->isVisible() && label->text().contains(html)) {
                    QCOMPARE(label->textFormat(), Qt::PlainText);
                    ++labelsSeen;
                }
            }
        });
        QCOMPARE(labelsSeen, 2);

        console.click("jobsLink");
        AWAIT_TEXT(console, "jobs", html);
        auto* table = console.find<Table>("jobs");
        table->horizontalHeader()->resizeSection(1, table->width() - 500);
        const QPoint detail = table->visualRect(table->model()->index(0, 6)).center();
        QHelpEvent hover(QEvent::ToolTip, detail, table->viewport()->mapToGlobal(detail));
        QCoreApplication::sendEvent(table->viewport(), &hover);
        QTextDocument toolTip;
        toolTip.setHtml(QToolTip::text());
        QCOMPARE(toolTip.toPlainText(), "S: " + html);
    }

    void everyControlHasItsNamesAndFitsTheSmallestWindow()
    {
        TestConsole console;
        console.window.resize(console.window.minimumSize());
        QStringList faults;
        visitPages(console, console.run("name: bad\nsteps: [{name: S, fail: broken}]").id, [&] {
            for (const QWidget* widget : console.window.findChildren<QWidget*>()) {
                const auto* button = qobject_cast<const QAbstractButton*>(widget);
                const bool isControl = button ? !widget->inherits("QToolButton")
                                              : widget->inherits("QComboBox") || widget->inherits("QTableView");
                if (!isControl || !widget->isVisible())
                    continue;
                const QString name = console.navigator.place().page + '.' + widget->objectName();
                if (widget->objectName().isEmpty()
                    || (widget->accessibleName().isEmpty() && !(button && !button->text().isEmpty())))
                    faults << name + " has no name";
                if (!(widget->focusPolicy() & Qt::TabFocus))
                    faults << name + " is out of the keyboard's reach";
                if (widget->mapTo(&console.window, widget->rect().topRight()).x() >= console.window.width())
                    faults << name + " is out of view";
            }
        });
        QCOMPARE(faults.join('\n'), "");
    }
};

PENSTOCK_TEST(WindowTest)
#include "WindowTest.moc"
