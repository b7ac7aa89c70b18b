#include "engine/definition/StepKind.h"
#include "engine/workflow/LoadWorkflow.h"
#include "tests/support/Test.h"

using namespace penstock;

class ReadWorkflowTest : public QObject {
    Q_OBJECT

    using Type = Value::Type;

    static Workflow load(const QString& yaml)
    {
        const test::Folder folder;
        QFile::link(folder.write("outside.sql", "select 0"), folder.write("package/query.sql", "select 1") + ".link");
        folder.write("package/pipeline.yaml", yaml.toUtf8());
        return loadWorkflow(folder.filePath("package"), "pipeline.yaml");
    }

    static Workflow withParameter(const QString& value)
    {
        return load(phrase("name: w\nsteps: [{{name: A, log: hi}}]\nparameters:\n  limit: {}", value));
    }

private slots:
    void readsEveryPart()
    {
        const Workflow workflow =
            load("\uFEFFname: sales\r\ndescription: Totals\r\ninputs:\r\n"
                 "  sdii-catalog.raw: {files: [a.csv, b/*.csv], format: csv, columns: {id: varchar, n: int}, "
                 "fileColumn: f,\r\n"
                 "    delimiter: \"\\t\", decimal: ',', dateFormat: '%d.%m.%Y', encoding: latin-1, skip: 2, nullText: "
                 "[NA, '']}\r\n"
                 "  shop.a: {files: a.json}\r\n  shop.b:\r\n"
                 "steps:\r\n- {name: A, sqlFile: query.sql, output: all}\r\n"
                 "- if: true\r\n  then:\r\n  - fork:\r\n    - - name: B\r\n        command: [x]\r\n"
                 "        output: {layer: t, mode: merge, key: id, partition: [day], combine: {n: sum}}\r\n"
                 "  otherwise: [{name: C, fail: no}]\r\n");
        QCOMPARE(workflow.name, "sales");
        QCOMPARE(workflow.description, "Totals");
        QCOMPARE(inputCatalogIdsOf(workflow), (QStringList{"sdii-catalog", "shop"}));
        QCOMPARE(workflow.inputs[0].files, (QStringList{"a.csv", "b/*.csv"}));
        QCOMPARE(workflow.inputs[0].settings,
                 (ReadSettings{FileFormat::Csv,
                               {{"id", "varchar"}, {"n", "int"}},
                               "f",
                               "\t",
                               ",",
                               "%d.%m.%Y",
                               "latin-1",
                               2,
                               {"NA", ""}}));
        QCOMPARE(workflow.inputs[1].files, QStringList{"a.json"});
        QCOMPARE(workflow.inputs[2].settings, ReadSettings());

        const std::vector<const Step*> steps = allSteps(workflow.steps);
        QStringList found;
        for (const Step* step : steps)
            found << phrase("{} {} {}", step->name, step->kind, step->where.line);
        QCOMPARE(found, (QStringList{"A sql 9", "B command 13", "C fail 16"}));
        QCOMPARE(steps[0]->action->outline().queries.at(0).text, "select 1");
        QCOMPARE(steps[0]->output->layer, "all");
        QCOMPARE(steps[0]->output->mode, OutputMode::Replace);
        const Output merge = steps[1]->output.value();
        QCOMPARE(merge.mode, OutputMode::Merge);
        QCOMPARE(merge.key + merge.partition, (QStringList{"id", "day"}));
        QCOMPARE(merge.combine.at("n"), Combine::Sum);
    }

    void parametersAreTypedLikeTheirDefault()
    {
        const std::map<QString, Value> cases{
            {"7", {Type::Integer, "7"}},
            {"-12", {Type::Integer, "-12"}},
            {"'7'", {Type::Text, "7"}},
            {"007", {Type::Text, "007"}},
            {"+4930123", {Type::Text, "+4930123"}},
            {"0.80", {Type::Decimal, "0.80"}},
            {"-.5", {Type::Decimal, "-0.5"}},
            {"12345678901234567890", {Type::Decimal, "12345678901234567890"}},
            {"True", {Type::Boolean, "true"}},
            {"no", {Type::Text, "no"}},
            {"''", {Type::Text, ""}},
            {"2026-03-04", {Type::Date, "2026-03-04"}},
            {"2026-03-04 14:00", {Type::Timestamp, "2026-03-04T14:00:00.000Z"}},
            {"2026-03-04T14:00:01.5+02:00", {Type::Timestamp, "2026-03-04T12:00:01.500Z"}}};
        for (const auto& [written, value] : cases)
            QVERIFY2(withParameter(written).parameters.at("limit") == value, qPrintable(written));
        VERIFY_THROWS(Invalid, "line 4: The parameter limit must be a date", withParameter("2026-02-30"));
        VERIFY_THROWS(Invalid, "without an exponent", withParameter("1e3"));
        VERIFY_THROWS(Invalid, "up to 38 digits", withParameter(QString(39, '9')));
        VERIFY_THROWS(Invalid, "needs a default", withParameter(""));
    }

    void overridesKeepTheType()
    {
        const auto bound = [](const QString& written, const QString& given) {
            return bindParameters(withParameter(written), {{"limit", given}}).at("limit");
        };
        QCOMPARE(bound("0.8", "1"), (Value{Type::Decimal, "1"}));
        QCOMPARE(bound("0.8", "0"), (Value{Type::Decimal, "0"}));
        QCOMPARE(bound("a", "007"), (Value{Type::Text, "007"}));
        QCOMPARE(bound("1", "03"), (Value{Type::Integer, "3"}));
        QCOMPARE(bound("2026-03-04 14:00", "2027-01-01"), (Value{Type::Timestamp, "2027-01-01T00:00:00.000Z"}));
        VERIFY_THROWS(Invalid, "limit must be a whole number", bound("1", "1.5"));
        for (const char* wrong : {"", "-", "0,8", "NaN"})
            VERIFY_THROWS(Invalid, "limit must be a number", bound("0.8", wrong));
        VERIFY_THROWS(Invalid, "true or false", bound("true", "yes"));
        VERIFY_THROWS(Invalid, "must be a time", bound("2026-03-04 14:00", "noon"));
        VERIFY_THROWS(Invalid, "no parameter \"limt\". Did you mean limit?",
                      bindParameters(withParameter("1"), {{"limt", "2"}}));
    }

    void builtInParametersDescribeTheJob()
    {
        const Time noon = toTime(QDateTime(QDate(2026, 3, 4), QTime(12, 0)));
        const Parameters parameters = builtInParameters({noon}, Time());
        QCOMPARE(parameters.at("scheduledTime"), (Value{Type::Timestamp, isoText(noon)}));
        QCOMPARE(parameters.at("scheduledDate"), (Value{Type::Date, "2026-03-04"}));
        QCOMPARE(parameters.at("previousScheduledTime"), Value{Type::Timestamp});
        QCOMPARE(parameters.at("lastSuccessTime"), (Value{Type::Timestamp, "1970-01-01T00:00:00.000Z"}));
    }

    void faultsAreRefusedWithTheirLine_data()
    {
        QTest::addColumn<QString>("yaml");
        QTest::addColumn<QString>("message");
        const auto row = [](const QString& yaml, const char* message) { QTest::newRow(message) << yaml << message; };
        const auto top = [&](const QString& more, const char* message) {
            row("name: w\nsteps: [{name: A, log: hi}]\n" + more, message);
        };
        const auto step = [&](const QString& item, const char* message) { row("name: w\nsteps:\n- " + item, message); };
        const auto output = [&](const QString& value, const char* message) {
            step("{name: A, sql: x, output: " + value + "}", message);
        };
        row("steps: []", "The workflow needs the key \"name\".");
        row("name: my flow", "line 1: \"my flow\" is not a valid workflow name.");
        row("name: w\nsteps: []", "at least one step");
        top("input: {}", "pipeline.yaml, line 3: Unknown key \"input\". Did you mean inputs?");
        top("parameters: {a-b: 1}", "not a valid parameter name");
        top("parameters: {scheduledtime: 1}", "is built in");
        top("parameters: {a: 1, A: 2}", "A differs from another only in letter case");
        top("inputs: {orders: }", "must be named ID.LAYER");
        top("inputs: {Main.a: }", "line 3: SQL reserves the name \"Main\".");
        top("inputs: {shop.a: , Shop.b: }", "shop and Shop differ only in letter case");
        top("inputs: {shop.a: {file: x}}", "Did you mean files?");
        top("inputs: {shop.a: {format: xml}}", "line 3: \"xml\" is not a file format.");
        top("inputs: {shop.a: {skip: -1}}", "whole number from 0 up");
        top("inputs: {shop.a: {decimal: x}}", "\"decimal\" must be");
        top("inputs: {shop.a: {columns: {p: decimal(10,2)}}}", "Put a type that holds a comma in quotes.");
        step("hello", "Each item of \"steps\" must be a mapping");
        step("{name: A}", "does not say what to do");
        step("{name: A, slq: x}", "Did you mean sql?");
        step("{sql: x}", "The step needs the key \"name\".");
        step("{name: A, sql: select a, b from t}", "a value that holds a comma needs quotes");
        step("{name: A, sql: x, sqlFile: y}", "has both sql and sqlFile");
        step("name: A\n  sql: x\n  level: warn", "line 5: Unknown key \"level\".");
        step("{name: a.b, log: hi}", "has a dot");
        step("{name: A, log: hi}\n- {name: a, log: hi}", "line 4: There is already a step named a, on line 3.");
        step("{name: A, log: hi, level: loud}", "is not a log level");
        step("{name: A, log: hi, output: t}", "A log step has no rows");
        step("{name: A, sqlFile: qery.sql}", "line 3: The package has no file qery.sql. Did you mean query.sql?");
        step("{name: A, sqlFile: ../outside.sql}", "../outside.sql is outside the package.");
        step("{name: A, sqlFile: /absent.sql}", "/absent.sql is outside the package.");
        step("{name: A, sqlFile: query.sql.link}", "query.sql.link is outside the package.");
        step("{name: A, command: echo hi}", "\"command\" is a list");
        step("{name: A, command: [x], env: {PENSTOCK_OUTPUT: y}}", "sets PENSTOCK_OUTPUT itself");
        step("{name: A, command: [x], env: {K: {secrets: y}}}", "Did you mean secret?");
        step("{if: true}", "needs the key \"then\"");
        step("{if: true, then: [], else: []}", "Did you mean otherwise?");
        step("fork: [{name: A, log: hi}]", "Each branch of a fork is a list");
        step("fork: [" + QString("[],").repeated(1001) + "]", "from 1 to 1,000 branches");
        output("../t", "not a valid layer name");
        output("{mode: append}", "The output needs the key \"layer\".");
        output("{layer: t, mode: merge}", "needs the key \"key\"");
        output("{layer: t, key: [a]}", "\"key\" needs \"mode: merge\", but the mode is replace.");
        output("{layer: t, partition: [a, A]}", "named twice");
        output("{layer: t, mode: merge, key: a, combine: {a: sum}}", "cannot be combined");
        output("{layer: t, mode: merge, key: a, combine: {b: avg}}", "Use sum, min or max.");
    }

    void faultsAreRefusedWithTheirLine()
    {
        QFETCH(QString, yaml);
        QFETCH(QString, message);
        VERIFY_THROWS(Invalid, message, load(yaml));
    }
};

PENSTOCK_TEST(ReadWorkflowTest)
#include "ReadWorkflowTest.moc"
