#include "tests/engine/catalog/Reading.h"

#include <random>

using namespace penstock;
using namespace penstock::test;

class ReadCsvTest : public QObject {
    Q_OBJECT

    Reading m_read;

    Reading& csv(const QByteArray& content, const ReadSettings& settings = {})
    {
        return m_read.of("csv", {content}, settings);
    }

private slots:
    void readsAFileAsItsCleanTwin()
    {
        for (const char* text : {
                 "name,amount\nAnna,12.5\nJörg,1300.25\n",
                 "name,amount\r\nAnna,12.5\r\nJörg,1300.25",
                 "name,amount\rAnna,12.5\rJörg,1300.25\r",
                 "name,amount\r\nAnna,12.5\nJörg,1300.25\r\n",
                 "\xef\xbb\xbf\"name\",\"amount\"\r\n\"Anna\",\"12.5\"\r\n\"Jörg\",\"1300.25\"\r\n",
                 "\n\nname,amount\n\nAnna,12.5\n  \n,\n\"\",\"\"\nJörg,1300.25\n\n\n",
                 "name,amount\r\n\r\nAnna,12.5\r\n\r\nJörg,1300.25\r\n\r\n",
                 "name , amount\nAnna , 12.5\n \"Jörg\" , 1300.25 \n",
                 "name,amount,\nAnna,12.5,\nJörg,1300.25,\n",
                 "name,amount\nAnna,12.5,\nJörg,1300.25,,\n",
                 "name,amount,\nAnna,12.5\nJörg,1300.25\n",
                 "name\tamount\nAnna\t12,5\nJörg\t1300,25\n",
                 "name|amount\nAnna|12.5\nJörg|1300.25\n",
                 "name;amount\nAnna;12,5\nJörg;1.300,25\n",
                 "name;amount\nAnna;12,5\nJörg;1\u00a0300,25\n",
                 "name,amount\nAnna,12.5\nJörg,\"1,300.25\"\n",
                 "sep=:\nname:amount\nAnna:12.5\nJörg:1300.25\n",
             }) {
            QCOMPARE(csv(text).rows(), "Anna|12.50; Jörg|1300.25");
            QCOMPARE(m_read.columns(), "name VARCHAR, amount DECIMAL(18,2)");
        }
    }

    void keepsTextAsItIs()
    {
        QCOMPARE(csv("a,b\n\" x \",5\" disk\n\"p\r\nq\",'r'\n#s,\\N t\n").rows(), " x |5\" disk; p\r\nq|'r'; #s|\\N t");
        QCOMPARE(csv("a\tb\n\"Hi\" she said\tx\n").rows(), "\"Hi\" she said|x");
        QCOMPARE(csv("name\nx\n\np;q\nr, s\n").rows(), "x; p;q; r, s");
        QCOMPARE(csv("a,b\nx," + QByteArray(3'000'000, 'y') + "\n").rows("select strlen(b) from t"), "3000000");
        QCOMPARE(csv("it's,\"a \"\"b\"\"\",file_index\nx,y,z\n", {.fileColumn = "file"}).rows(), "x|y|z|1.csv");
    }

    void aHeaderMayWrapAsInASpreadsheet()
    {
        for (const char* mark : {"", "\xef\xbb\xbf"})
            QCOMPARE(csv(mark + QByteArray("\"first\nname\",town\r\nAnna,Ulm\r\n")).rows(), "Anna|Ulm");
    }

    void tellsTheDelimiterFromSignsInNames()
    {
        QCOMPARE(csv("name;town;sum, net\nAnna;Ulm;1,5\nBo;Hof;2,5\n").rows(), "Anna|Ulm|1.5; Bo|Hof|2.5");
        QCOMPARE(csv("name,a|b\nAnna,x\n").rows(), "Anna|x");
        VERIFY_THROWS(Invalid, "Set delimiter", csv("name;sum, net\nAnna;1,5\n"));
        QCOMPARE(csv("name;sum, net\nAnna;1,5\n", {.delimiter = ";"}).rows(), "Anna|1.5");
        QCOMPARE(csv("a||b\nx|y||z\n", {.delimiter = "||"}).rows("select b from t"), "z");
        QCOMPARE(csv("a\tb\nx\ty\n", {.delimiter = "\\t"}).rows(), "x|y");
    }

    void refusesWhatIsBrokenWithItsLine()
    {
        VERIFY_THROWS(Invalid, "1.csv, line 4: A quote opens here", csv("a,b\n\"x\ny\",z\np,\"cut"));
        VERIFY_THROWS(Invalid, "line 3: The row has 2 values, but the header has 3 names. Is the file cut off?",
                      csv("a,b,c\n1,2,3\n4,5"));
        VERIFY_THROWS(Invalid, "line 3: The row has 3 values", csv("a,b\r\n1,2\r\n3,4,5\r\n6,7\r\n"));
        VERIFY_THROWS(Invalid, "line 2: The value \"x \\\" goes on", csv("a,b\n1,\"x \\\"y\\\"\"\n"));
        VERIFY_THROWS(Invalid, "line 3: The header stands here again", csv("a,b\n1,2\na,b\n3,4\n"));
        VERIFY_THROWS(Invalid, "the name A twice", csv("a,A\n1,2\n"));
        VERIFY_THROWS(Invalid, "line 2: This is not UTF-8 text. Set encoding", csv("a,b\nJ\xf6rg,1\n"));
        VERIFY_THROWS(Invalid, "empty", csv(""));
        VERIFY_THROWS(Invalid, "more than 10,000 names", csv(QByteArray("a,").repeated(20'000)));
        VERIFY_THROWS(Invalid, "spreadsheet", csv("PK\3\4...."));
    }

    void refusesATitleUntilItIsSkipped()
    {
        const QByteArray table = "name,amount\nAnna,12.5\nBo,3\n";
        for (const char* title : {"Sales,\n,\n", "Sales\n\n", "# From: shop\n# On: Monday\n", "Sales, March\n\n"}) {
            VERIFY_THROWS(Invalid, "set skip to 2", csv(title + table));
            QCOMPARE(csv(title + table, {.skip = 2}).rows(), "Anna|12.5; Bo|3.0");
        }
    }

    void doesNotTakeATableBetweenOtherLinesForOneColumn()
    {
        VERIFY_THROWS(Invalid, "set skip to 1", csv("```csv\nname,amount\nAnna,1\n```\n"));
        const QByteArray names = "name\nBerg, Anna\nRoth, Bo\n";
        VERIFY_THROWS(Invalid, "If there is one column, set delimiter", csv(names));
        QCOMPARE(csv(names, {.delimiter = ";"}).rows(), "Berg, Anna; Roth, Bo");
    }

    void refusesUnitsAndTotals()
    {
        const QByteArray units = "name,weight\n,kg\nAnna,60\nBo,70\n";
        VERIFY_THROWS(Invalid, "line 2: The column weight has \"kg\", in what looks like a second header", csv(units));
        QCOMPARE(csv(units, {.columns = {{"name", "text"}, {"weight", "int"}}, .skip = 2}).rows(), "Anna|60; Bo|70");
        const QByteArray totals = "name,amount\nAnna,1\nBo,2\nTotal,3\n";
        VERIFY_THROWS(Invalid, "line 4: The column name has \"Total\"", csv(totals));
        QCOMPARE(csv(totals, {.columns = {{"name", "varchar"}}}).rows("select count(*) from t"), "3");
    }

    void takesNamesFromColumnsWhereThereIsNoHeader()
    {
        VERIFY_THROWS(Invalid, "line 1: This looks like values", csv("Anna,12.5\nBo,3\n"));
        QCOMPARE(csv("Anna,12.5\nBo,3\n", {.columns = {{"name", "text"}, {"amount", "double"}}}).rows(),
                 "Anna|12.5; Bo|3.0");
        QCOMPARE(csv("land,2025,2026\nx,1,2\n").columns(), "land VARCHAR, 2025 BIGINT, 2026 BIGINT");
        QCOMPARE(csv(",a\n0,x\n").columns(), "column1 BIGINT, a VARCHAR");
        QCOMPARE(csv("a,b\n").rows(), "");
        VERIFY_THROWS(Invalid, "Did you mean amount?", csv("name,amount\nx,1\n", {.columns = {{"amont", "int"}}}));
    }

    void matchesFilesByColumnName()
    {
        QCOMPARE(m_read.of("csv", {"a,b\n1,x\n", "B;A;c\r\ny;2.5;z\r\n"}, {.fileColumn = "file"}).rows(),
                 "1.0|x|NULL|1.csv; 2.5|y|z|2.csv");
        QCOMPARE(m_read.of("csv", {"a,b\n1,x\n", "a,b\n007,y\n"}, {.fileColumn = "file"}).rows(),
                 "1|x|1.csv; 007|y|2.csv");
        VERIFY_THROWS(Invalid, "2.csv: The file lacks the column b", m_read.of("csv", {"a,b\n1,2\n", "a,c\n1,2\n"}));
        VERIFY_THROWS(Invalid, "2.csv, line 2: The column b has \"x\"", m_read.of("csv", {"a,b\n1,2\n", "a,b\n1,x\n"}));
    }

    void checksALargeFileInParts()
    {
        // Most places where a part could begin are within quotes.
        QByteArray text = "n,note\n";
        for (int row = 1; row <= 4000; ++row)
            text += QByteArray::number(row) + ",\""
                + QByteArray("7,a line within quotes that is like a row\n").repeated(20) + "\"\n";
        QCOMPARE(csv(text + "0.5,x\n").rows("select count(*), sum(n) from t"), "4001|8002000.5");
        VERIFY_THROWS(Invalid, "line 84002: The row has 3", csv(text + "1,2,3\n"));
    }

    void readsAnyTextBackAsItWasWritten()
    {
        std::mt19937 random(8);
        const QByteArrayList pieces{"x",    "ö",  " ",  ",", ";",  "\"", "\n",
                                    "\r\n", "\r", "\t", "'", "\\", "#",  QByteArray(1, 0)};
        for (int round = 0; round < 60; ++round) {
            const QByteArray end = round % 2 ? "\r\n" : "\n";
            const QByteArray delimiter = round % 3 ? "," : "\t";
            QByteArray text = "first" + delimiter + "second" + end;
            QStringList expected;
            for (int row = 0; row < 5; ++row) {
                QByteArray value;
                for (auto count = 1 + random() % 4; count > 0; --count)
                    value += pieces[static_cast<qsizetype>(random() % pieces.size())];
                expected << "w|" + QString::fromUtf8(value.data(), value.size());
                text += (round % 5 ? "w" : "w ") + delimiter + '"' + value.replace('"', "\"\"") + '"' + end;
            }
            QCOMPARE(csv(text).rows(), expected.join("; "));
        }
    }
};

PENSTOCK_TEST(ReadCsvTest)
#include "ReadCsvTest.moc"
