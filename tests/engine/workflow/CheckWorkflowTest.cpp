#include "engine/workflow/LoadWorkflow.h"
#include "tests/support/Test.h"

using namespace penstock;

class CheckWorkflowTest : public QObject {
    Q_OBJECT

    /// The steps start on line 5.
    static QString faultIn(const QString& steps, const QStringList& inputCatalogIds = {"extra"})
    {
        const test::Folder package;
        package.write("broken.sql", "-- größe\r\nselect 1\r\nfrom where\r\n");
        package.write("pipeline.yaml",
                      "name: w\nparameters: {minShare: 0.8}\ninputs: {shop.orders: , sdii-catalog.raw: }\nsteps:\n"
                          + steps.toUtf8());
        const Workflow workflow = loadWorkflow(package.path(), "pipeline.yaml");
        return test::messageOf<Invalid>([&] { checkWorkflow(workflow, inputCatalogIds); });
    }

private slots:
    void acceptsWhatCanRun_data()
    {
        QTest::addColumn<QString>("steps");
        const QString first = "- {name: A, sql: select 1 as n}\n";
        QTest::newRow("inputs") << "- name: A\n  sql: from SHOP.Orders, \"sdii-catalog\".raw, shop.returns, extra.any;";
        QTest::newRow("parameters") << "- {name: A, sql: 'select $minShare, $scheduledDate, $lastSuccessTime -- $no'}";
        QTest::newRow("bare condition") << "- if: $lastSuccessTime is null or $scheduledDate < current_date - 1\n"
                                           "  then: [{name: A, log: hi}]";
        QTest::newRow("with") << "- {name: A, sql: with A as (select 1) from A}";
        QTest::newRow("condition") << first
                + "- if: a.records_out >= $minShare * (select count(o.id) from shop.orders o) -- why\n"
                  "  then: [{name: B, sql: from A}, {name: C, sql: from b}]";
        QTest::newRow("after a fork") << "- fork: [[{name: A, sql: select 1}], [{name: B, command: [x]}]]\n"
                                         "- {name: C, sql: 'from A, B'}";
        QTest::newRow("the other way fails")
            << "- {if: true, then: [{name: A, sql: select 1}], otherwise: [{name: F, fail: no}]}\n"
               "- {name: B, command: [x], input: A, columns: {n: 'decimal(10,2)[]'}}";
        QTest::newRow("a layer on each way")
            << "- if: true\n  then: [{name: A, sql: select 1, output: t}]\n  otherwise:\n"
               "  - {if: true, then: [{name: B, sql: select 1, output: t}], otherwise: [{name: C, sql: select 1, "
               "output: t}]}";
    }

    void acceptsWhatCanRun()
    {
        QFETCH(QString, steps);
        QCOMPARE(faultIn(steps), "(no error)");
    }

    void refusesWhatCannot_data()
    {
        QTest::addColumn<QString>("steps");
        QTest::addColumn<QString>("message");
        const auto row = [](const char* name, const QString& steps, const QString& message) {
            QTest::newRow(name) << steps << message;
        };
        const QString first = "- {name: Parser, sql: select 1, output: parsed}\n";
        row("syntax", "- name: A\n  sql: selec 1", "pipeline.yaml, line 6: The SQL does not parse");
        row("syntax in a block", "- name: A\n  sql: |\n\n    select 1\n    from where\n", "line 9: The SQL does not");
        row("syntax in an anchored block", "- name: A\n  sql: &q |-\n    select 1\n    from where\n", "line 8: ");
        row("syntax in escaped lines", "- name: A\n  sql: \"select 1\\n\\nfrom where\"", "line 6: ");
        row("syntax in a file", "- {name: A, sqlFile: broken.sql}", "broken.sql, line 3: ");
        row("syntax in a condition", first + "- {if: 1 >, then: []}", "line 6: The SQL does not parse");
        row("no query", "- {name: A, sql: drop table x}", "Only a query");
        row("hyphen", "- {name: A, sql: from sdii-catalog.raw}", "double quotes: \"sdii-catalog\".");
        row("step", first + "- name: B\n  sql: |\n    select 1\n    from Parsr",
            "line 9: There is no table Parsr. Did you mean Parser?");
        row("layer for step", first + "- {name: B, sql: from parsed}", "its new rows are the table Parser.");
        row("no catalog ID", "- {name: A, sql: from orders}", "Did you mean shop.orders?");
        row("catalog ID", "- {name: A, sql: from shpo.orders}", "shpo is not an input catalog ID. Did you mean shop?");
        row("layer", "- {name: A, sql: from shop.order}", "Did you mean shop.orders?");
        row("command's input", "- name: A\n  command: [x]\n  input: shop.order",
            "line 7: There is no table shop.order.");
        row("type", "- {name: A, command: [x], columns: {n: intger}}", "is not a SQL type. Did you mean integer?");
        row("parameter", "- {name: A, sql: select $minShar}", "no parameter $minShar. Did you mean minShare?");
        row("counter", first + "- {if: Parser.record_out > 0, then: []}", "Did you mean records_out?");
        row("counter's step", first + "- {if: Parsr.records_out > 0, then: []}",
            "There is no step Parsr. Did you mean Parser?");
        row("counter without step", first + "- {if: records_out > 0, then: []}",
            "line 6: A condition reads STEP.COUNTER");
        row("no rows", "- {name: A, log: hi}\n- {name: B, sql: from A}", "A is a log step, which has no rows");
        row("itself", "- {name: A, sql: from A}", "cannot read itself");
        row("later", "- {name: A, sql: from B}\n- {name: B, sql: select 1}", "it runs later");
        row("own branch", "- {if: A.records_out > 0, then: [{name: A, sql: select 1}]}", "it runs later");
        row("skipped", "- {if: true, then: [fork: [[{name: A, sql: select 1}]]]}\n- {name: B, sql: from A}",
            "line 6: The step A cannot be read here: it may have been skipped.");
        row("other way", "- {if: true, then: [{name: A, sql: select 1}], otherwise: [{name: B, sql: from A}]}",
            "the other branch of the \"if\"");
        row("sibling", "- fork: [[{name: A, sql: select 1}], [{if: A.records_out > 0, then: []}]]",
            "another branch of the fork");
        row("layer twice", first + "- {if: true, then: [{name: B, sql: select 1, output: PARSED}]}",
            "line 6: The steps Parser (line 5) and B could both write the layer PARSED");
        row("layer in two branches",
            "- fork: [[{name: A, sql: select 1, output: t}], [{name: B, sql: select 1, output: t}]]",
            "could both write the layer t");
    }

    void refusesWhatCannot()
    {
        QFETCH(QString, steps);
        QFETCH(QString, message);
        VERIFY_CONTAINS(faultIn(steps), message);
    }

    void aTemplatesCatalogIdsMustBeFreeInSql()
    {
        VERIFY_CONTAINS(faultIn("- {name: A, log: hi}", {"Temp"}), "SQL reserves the name \"Temp\"");
    }
};

PENSTOCK_TEST(CheckWorkflowTest)
#include "CheckWorkflowTest.moc"
