#include "engine/definition/Hocon.h"
#include "engine/definition/PipelineConfig.h"
#include "engine/system/Files.h"
#include "tests/support/Test.h"

#include <QDirIterator>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

using namespace penstock;

namespace {

QJsonValue asJson(const HoconValue& value)
{
    using enum HoconValue::Kind;
    QJsonArray items;
    QJsonObject fields;
    for (const HoconValue& child : value.children) {
        items.append(asJson(child));
        fields[child.key] = items.last();
    }
    switch (value.kind) {
    case Object:
        return fields;
    case Array:
        return items;
    case Text:
        return value.text;
    case Number:
        return value.text.toDouble();
    case Boolean:
        return value.text == "true";
    case Null:
        break;
    }
    return QJsonValue::Null;
}

/// The tables below write ' for ", to stay readable.
QByteArray requoted(QByteArray text)
{
    return text.replace('\'', '"');
}

} // namespace

class HoconTest : public QObject {
    Q_OBJECT

    test::Folder m_folder;

    QString file(const QByteArray& text) { return m_folder.write("test.conf", requoted(text)); }

private slots:
    void initTestCase() { qputenv("HOCON_TEST_HOME", "/home/zoë"); }

    void followsTheSpecification_data()
    {
        QTest::addColumn<QByteArray>("text");
        QTest::addColumn<QByteArray>("json");
        const auto row = [](const char* name, QByteArray text, QByteArray json) {
            QTest::newRow(name) << text << json;
        };
        row("empty", "# nothing\n", "{}");
        row("trailing comma", "a = [1, 2,], b = 1e+3,", "{'a': [1, 2], 'b': 1000}");
        row("paths", "a.'b.c'.'' = 1\n3.14 = 2\nx y = 3", "{'a': {'b.c': {'': 1}}, '3': {'14': 2}, 'x y': 3}");
        row("merge", "a {x = 1}, a {y = 2}, a.x = 3", "{'a': {'x': 3, 'y': 2}}");
        row("null ends a merge", "a {x = 1}, a = null, a {y = 2}", "{'a': {'y': 2}}");
        row("text", "a = 10s  true 'b' 007 // c\nb = truely", "{'a': '10s  true b 007', 'b': 'truely'}");
        row("arrays join", "a = [1] [2], b = [1 2], c = ${a} ${a}", "{'a': [1, 2], 'b': ['1 2'], 'c': [1, 2, 1, 2]}");
        row("inheritance", "a {x = 1}, b = ${a} {y = ${b.x}}", "{'a': {'x': 1}, 'b': {'x': 1, 'y': 1}}");
        row("looks forward", "a {x = 1, y = ${a.x}}, a.x = 2", "{'a': {'x': 2, 'y': 2}}");
        row("objects refer to each other", "a {p = ${b.q}, q = 1}, b {p = ${a.q}, q = 2}",
            "{'a': {'p': 2, 'q': 1}, 'b': {'p': 1, 'q': 2}}");
        row("itself", "p = a, p = ${p}':b', p = ${p}':c'", "{'p': 'a:b:c'}");
        row("part of itself", "f {a {c = 1}}, f = ${f.a}, f {a = 2}", "{'f': {'a': 2, 'c': 1}}");
        row("overridden", "a = ${missing}, a = 42", "{'a': 42}");
        row("append", "a += 1, a += {b = 2}, c {l = [1]}, c.l += 2", "{'a': [1, {'b': 2}], 'c': {'l': [1, 2]}}");
        row("appends once", "a.l += 1, a = ${a} {m = 2}, b = ${a} {}",
            "{'a': {'l': [1], 'm': 2}, 'b': {'l': [1], 'm': 2}}");
        row("optional", "a = 1, a = ${?x}, b = [${?x}], c = p${?x}q, d = ${?x}${?x}, e = ${?e}",
            "{'a': 1, 'b': [], 'c': 'pq'}");
        row("environment", "a = ${HOCON_TEST_HOME}/x", "{'a': '/home/zoë/x'}");
        row("null hides the environment", "HOCON_TEST_HOME = null, a = ${HOCON_TEST_HOME}",
            "{'HOCON_TEST_HOME': null, 'a': null}");
        row("non-ASCII", "\uFEFFgröße\u00A0= '日本\\u00e9\\ud83d\\ude00'\r\nb = été",
            "{'größe': '日本é😀', 'b': 'été'}");
        row("tab in quotes", "a = 'x\ty'", "{'a': 'x\\ty'}");
        row("a key like include", "included = 1, 'include' = include", "{'included': 1, 'include': 'include'}");
    }

    void followsTheSpecification()
    {
        QFETCH(QByteArray, text);
        QFETCH(QByteArray, json);
        QCOMPARE(asJson(readHocon(file(text))), QJsonValue(QJsonDocument::fromJson(requoted(json)).object()));
    }

    void faultsHaveTheirLine_data()
    {
        QTest::addColumn<QByteArray>("text");
        QTest::addColumn<QString>("message");
        const auto row = [](const char* name, QByteArray text, QString message) {
            QTest::newRow(name) << text << message;
        };
        row("brace", "x = 1\na {\n b = 1\n", "line 2: The { on this line is never closed.");
        row("bracket", "\na = [1,\n2", "line 2: The [ on this line");
        row("quote", "\na = 'b\nc = 'd'", "line 2: The quote");
        row("triple quote", "\na = '''b\n\n", "line 2: The quote");
        row("stray brace", "a = 1\n}", "line 2: \"}\" is not expected");
        row("colon", "\nhrn = hrn:local", "line 2: \":\" is not expected");
        row("two commas", "a = [1,,2]", "line 1: \",\" is not expected");
        row("no value", "\na = \n", "line 2: Expected a value, but found the end of the line.");
        row("key alone", "a = 1\nb\nc = 1", "line 2: This key has no value");
        row("escape", "a = 'C:\\data'", "line 1: A backslash");
        row("dots", "a..b = 1", "stray dot");
        row("undefined", "\na = ${b.c}", "line 2: ${b.c} is set neither");
        row("cycle", "a = ${b}\nb = ${a}", "line 2: ${a} depends on itself");
        row("holds itself", "a {\nb = ${a}}", "line 2: This value holds itself");
        row("mixed", "a = 1\na += 2", "line 2: Cannot join text and an array");
        row("remote", "include url('http://localhost/a')", "Only local files");
        row("required", "\ninclude required('absent')", "line 2: The included file");
        row("includes itself", "include 'test.conf'", "makes a cycle");
        row("deep", "a = " + QByteArray(100000, '['), "nested more than 100 deep");
        row("deep path", QByteArray("a.").repeated(100000) + "a = 1", "nested more than 100 deep");
        row("long chain", QByteArray("a += 1\n").repeated(2000), "more than 1000 deep");
        row("doubling text", "a = x\n" + QByteArray("a = ${a}${a}\n").repeated(60), "expands to more");
        row("doubling array", "a = [1]\n" + QByteArray("a = ${a}${a}\n").repeated(60), "expands to more");
    }

    void faultsHaveTheirLine()
    {
        QFETCH(QByteArray, text);
        QFETCH(QString, message);
        VERIFY_THROWS(Invalid, message, readHocon(file(text)));
    }

    void includesAreRelativeToTheirFile()
    {
        m_folder.write("parts/outer.conf", "include \"inner\"\ny = ${x}\nz = ${top}");
        const QString inner = m_folder.write("parts/inner.conf", "\n\nx = 1");
        const HoconValue document =
            readHocon(file("top = 5\ninclude 'absent'\na { include file('parts/outer.conf') }"));
        QCOMPARE(asJson(document)["a"], QJsonValue(QJsonObject{{"x", 1}, {"y", 1}, {"z", 5}}));
        const Location where = document.children.front().children.front().where;
        QCOMPARE(where.file, inner);
        QCOMPARE(where.line, 3);
    }

    void everySpellingEqualsItsJson()
    {
        SKIP_WITHOUT_SHARED();
        int files = 0;
        for (QDirIterator cases(test::sharedPath("cases/hocon"), {"*.conf", "*.json"}, QDir::Files,
                                QDirIterator::Subdirectories);
             cases.hasNext(); ++files) {
            const QFileInfo spelling = cases.nextFileInfo();
            const QString json = readTextFile(spelling.path() + "/original.json", "original.json");
            QVERIFY2(asJson(readHocon(spelling.filePath())) == QJsonDocument::fromJson(json.toUtf8()).object(),
                     qPrintable(spelling.filePath()));
        }
        QCOMPARE(files, 18);
    }

    void realConfigurationsReadRight()
    {
        SKIP_WITHOUT_SHARED();
        const QDir cases(test::sharedPath("cases/here-conf"));
        for (const QFileInfo& conf : cases.entryInfoList({"*.conf"})) {
            const QString path = conf.filePath();
            const QString text = readTextFile(path, path);
            const qsizetype placeholder = text.indexOf("YOUR_OUTPUT_CATALOG_HRN");
            if (!path.endsWith("pipeline-config.conf")) {
                QCOMPARE(readHocon(path).children.front().key, "pipeline");
            } else if (placeholder >= 0) {
                const QString message =
                    phrase("line {}: \"YOUR_OUTPUT_CATALOG_HRN\"", text.left(placeholder).count('\n') + 1);
                VERIFY_THROWS(Invalid, message, readPipelineConfig(path));
            } else {
                QCOMPARE(qsizetype(readPipelineConfig(path).inputs.size()) + 1, text.count("\"hrn:"));
            }
        }
        const CatalogBinding expected{{{"rib", Hrn("hrn:here:data::olp-here:rib-2")}},
                                      Hrn("hrn:local:data:::geometry-lifter-java")};
        QCOMPARE(readPipelineConfig(cases.filePath("geometry-lifter.local-pipeline-config.conf")), expected);
    }

    void wrongKeysGetTheNearestName()
    {
        const auto read = [&](const QByteArray& body) {
            return readPipelineConfig(file("pipeline.config {\n" + body + "\n}"));
        };
        const QByteArray output = "output-catalog.hrn = 'hrn:local:data:::a'\n";
        QVERIFY(read(output + "billing-tag = x").inputs.empty());
        VERIFY_THROWS(Invalid, "line 1: The key pipeline.config.output-catalog is missing", read(""));
        VERIFY_THROWS(Invalid,
                      "line 3: The key pipeline.config.input-catalog is not known. Did you mean input-catalogs?",
                      read(output + "input-catalog {}"));
        VERIFY_THROWS(Invalid, "Did you mean hrn?", read("output-catalog { hnr = x }"));
        VERIFY_THROWS(Invalid, "line 2: Write pipeline.config.output-catalog as { hrn", read("output-catalog = sales"));
        VERIFY_THROWS(Invalid, "line 3: \"a b\" is not a valid input catalog ID",
                      read(output + "input-catalogs { a b {} }"));
    }
};

PENSTOCK_TEST(HoconTest)
#include "HoconTest.moc"
