#include "tests/e2e/Checks.h"

#include <QRegularExpression>

using namespace penstock;
using namespace penstock::test;

class UsageTest : public QObject {
    Q_OBJECT

private slots:
    void everyCommandHasHelpWithAnExampleThatParses()
    {
        const Shell shell;
        static const QRegularExpression entry(R"(\n  ([a-z-]+)  )");
        QStringList paths{""};
        for (qsizetype index = 0; index < paths.size(); ++index) {
            const QString help = shell.output(paths[index] + " --help");
            const QString example = help.section("Example:\n  ", 1);
            QVERIFY2(example.startsWith("penstock" + paths[index]), qPrintable(help));
            const QString commands = help.section("Commands:", 1).section("\n\n", 0, 0);
            for (const auto& match : entry.globalMatch(commands))
                paths << paths[index] + ' ' + match.captured(1);
            // An empty workspace is refused only once the words have been understood.
            if (commands.isEmpty())
                QVERIFY2(shell.script(example + " --workspace ''").status != 1, qPrintable(example));
        }
        QVERIFY(paths.contains(" pipeline version job list"));
        QVERIFY(!paths.contains(" adopt"));
        QCOMPARE(shell.output("--version"), "penstock " PENSTOCK_VERSION);
        QVERIFY(!QFileInfo::exists(shell.filePath("workspace")));
    }

    void wrongUsageExitsWithOne()
    {
        const Shell shell;
        VERIFY_EXIT(shell.run(""), 1, "Commands:");
        VERIFY_EXIT(shell.run("pipeline version"), 1, "activate");
        VERIFY_EXIT(shell.run("catalog lst"), 1, "Did you mean list?");
        VERIFY_EXIT(shell.run("job list --stat failed"), 1, "Did you mean --state?");
        VERIFY_EXIT(shell.run("job list --limit"), 1, "--limit");
        VERIFY_EXIT(shell.run("project create only-id"), 1, "NAME is required");
        VERIFY_EXIT(shell.run("pipeline create a list"), 1, "\"list\" is one argument too many");
        QCOMPARE(shell.output("pipeline list --json"), "[]");
    }

    void eachKindOfErrorHasItsStatus()
    {
        const Shell shell;
        shell.output("pipeline create daily");
        VERIFY_EXIT(shell.run("job list --state done"), 2, "\"done\" is not a job state");
        VERIFY_EXIT(shell.run("job list --limit -3"), 2, "whole number");
        VERIFY_EXIT(shell.run("job list --since yesterday"), 2, "yesterday");
        VERIFY_EXIT(shell.run("pipeline create daily"), 3, "daily");
        VERIFY_EXIT(shell.run("pipeline show dayly"), 4, "Did you mean daily?");
        VERIFY_EXIT(shell.run("pipeline list --scope nobody"), 4, "nobody");
        QCOMPARE(shell.run("job show 123 --json").out, "");
        VERIFY_EXIT(shell.script("penstock pipeline list > /dev/full"), 3, "No space left");
    }

    void commonOptionsStandAnywhere()
    {
        const Shell shell;
        shell.output("--workspace other project create team Team");
        const QString id = shell.output("pipeline --scope team create --quiet run --workspace=other");
        QCOMPARE(shell.json("pipeline show --scope Team " + id.left(6) + " --workspace other")["name"], "run");
        QCOMPARE(shell.output("pipeline list --quiet --workspace other"), "");
        QCOMPARE(shell.output("project list --quiet"), "default");
        QCOMPARE(shell.json("pipeline create -- --odd")["name"], "--odd");
    }

    void projectsShareCatalogsByLinks()
    {
        const Shell shell;
        shell.write("a.csv", "n\n1\n");
        shell.output("catalog create shop");
        shell.output("catalog put shop a a.csv");
        QCOMPARE(shell.json("project create team \"The team\"")["hrn"], "hrn:local:authorization:::project/team");
        QCOMPARE(column(shell.json("project list"), "id"), "team default");
        VERIFY_EXIT(shell.run("catalog show shop --scope team"), 4, "shop");

        shell.output("project resource link team hrn:local:data:::shop");
        QCOMPARE(column(shell.json("project resource list team"), "relation"), "linked");
        VERIFY_CONTAINS(shell.output("project show team"), "hrn:local:data:::shop");
        QCOMPARE(shell.output("catalog query shop \"select n from a\" --scope team --quiet"), "1");
        VERIFY_EXIT(shell.run("catalog put shop a a.csv --scope team"), 3, "default");
        VERIFY_EXIT(shell.run("catalog delete shop"), 3, "team");

        shell.output("project resource unlink team hrn:local:data:::shop");
        shell.output("project delete team");
        shell.output("catalog delete shop");
        QCOMPARE(shell.output("catalog list --json"), "[]");
    }

    void environmentsShowTheirProfiles()
    {
        const Shell shell;
        VERIFY_CONTAINS(shell.output("pipeline environment list"), "batch");
        QCOMPARE(column(shell.json("pipeline environment show batch")["resourceProfiles"], "id"), "HS1B HC1B HM1B");
    }
};

PENSTOCK_TEST(UsageTest)
#include "UsageTest.moc"
