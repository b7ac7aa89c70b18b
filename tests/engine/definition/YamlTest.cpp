#include "engine/definition/Yaml.h"
#include "tests/support/Test.h"

using namespace penstock;

class YamlTest : public QObject {
    Q_OBJECT

    static YamlValue parse(const QString& text) { return YamlValue::parse(text, "f.yaml"); }

    /// Each line holds ten of the line before.
    static QString aliasPyramid(const QString& first, int lines)
    {
        QString text = phrase("a0: &a0 {}\n", first);
        for (int line = 1; line < lines; ++line)
            text += phrase("a{0}: &a{0} [{1}]\n", line, phrase("*a{}, ", line - 1).repeated(10));
        return text;
    }

private slots:
    void namesANoBreakSpaceAfterAKey()
    {
        VERIFY_THROWS(Invalid, "Line 1 has a no-break space", parse("name:\u00a0p\nsteps: []\n"));
    }

    void valuesKnowTheirPlaceAndHowTheyWereWritten()
    {
        const YamlValue file = parse("---\nä: 007\nb: '007'\nc:\nd: |\n  x\ne: !!str 1\n---\n");
        QVERIFY(file.find("ä")->isPlain());
        QCOMPARE(file.find("ä")->text(), "007");
        QVERIFY(!file.find("b")->isPlain() && !file.find("e")->isPlain());
        QVERIFY(file.find("d")->isLiteralBlock());
        QCOMPARE(file.find("d")->whereText().line, 6);
        VERIFY_THROWS(Invalid, "f.yaml, line 4: \"c\" lacks a value.", file.find("c")->text());
        VERIFY_THROWS(Invalid, "line 3: \"b\" must be a list, but it is a single value.", file.find("b")->items());
    }

    void aliasesAndMergeKeysWork()
    {
        const YamlValue file = parse("a: &base {x: 1, y: 2}\nb: {y: 3, <<: *base}\nc: *base");
        QCOMPARE(file.find("b")->entries().size(), 2U);
        QCOMPARE(file.find("b")->find("x")->wholeNumber(), 1);
        QCOMPARE(file.find("b")->find("y")->wholeNumber(), 3);
        QCOMPARE(file.find("c")->find("y")->wholeNumber(), 2);
    }

    void faultsAreRefusedWithTheirLine_data()
    {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("message");
        const auto row = [](const char* name, const QString& text, const QString& message) {
            QTest::newRow(name) << text << message;
        };
        row("empty", "\n", "f.yaml: The file is empty.");
        row("duplicate", "a: 1\nb: 2\na: 3", "line 3: The key \"a\" is already on line 1.");
        row("open quote", "a: 1\nb: \"x\nc: 2\n", "line 2: The quote that opens here is never closed.");
        row("open quote in a list", "a: 1\nb: ['x]\nc: 2", "line 2: The quote that opens here is never closed.");
        row("open bracket", "a: 1\nb: [x, y\nc: 2\n", "Check the brackets from line 2 on.");
        row("colon", "a: 1\nb: x: y",
            "line 2: This is not valid YAML: illegal map value. Check the indentation, and put");
        row("tab", "a:\n\tb: 1", "Indent with spaces");
        row("two documents", "a: 1\n---\na: 2", "line 3: The file must hold one YAML document");
        row("stray comma", ",", "one YAML document");
        row("tag", "a: !secret x", "The tag !secret is not supported.");
        row("odd key", "[a]: 1", "A key must be a name.");
        row("NUL", "a: \"x\\0\"", "cannot hold the character");
        row("unknown alias", "a: 1\nb: *x", "line 2: ");
        row("endless alias", "a: &x [*x]", "An alias cannot stand inside");
        row("many aliases", aliasPyramid("x", 30), "line 7: With its aliases written out");
        row("long aliases", aliasPyramid(QString(100000, 'x'), 4), "line 4: With its aliases written out");
        row("deep", "a: " + QString(5000, '['), "nested deeper than the limit of 200");
        row("deep by alias", phrase("a: &a {0}{1}\nb: {0}*a{1}", QString(150, '['), QString(150, ']')),
            "line 2: Values are nested");
    }

    void faultsAreRefusedWithTheirLine()
    {
        QFETCH(QString, text);
        QFETCH(QString, message);
        VERIFY_THROWS(Invalid, message, parse(text));
    }
};

PENSTOCK_TEST(YamlTest)
#include "YamlTest.moc"
