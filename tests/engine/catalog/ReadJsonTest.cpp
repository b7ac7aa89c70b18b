#include "tests/engine/catalog/Reading.h"

using namespace penstock;
using namespace penstock::test;

class ReadJsonTest : public QObject {
    Q_OBJECT

    Reading m_read;

    /// With ' for ".
    Reading& json(QByteArray content, const ReadSettings& settings = {})
    {
        return m_read.of("json", {content.replace('\'', '"')}, settings);
    }

private slots:
    void readsAFileAsItsCleanTwin()
    {
        for (const char* text : {
                 "{'a':1,'b':'ö'}\n{'a':2,'b':'y'}\n",
                 "\xef\xbb\xbf{'a':1,'b':'ö'}\r\n\r\n  \r\n{'a':2,'b':'y'}",
                 "\n{'a':1,'b':'ö'}\r\n\r\n  \r\n{'a':2,'b':'y'}\n\n",
                 "{'a':1,'b':'\\u00f6'}\r{'b':'y','a':2}\r",
                 "{'a':1,'b':'ö'}\n{'A':2,'B':'y'}\n",
                 "[{'a':1,'b':'ö'},{'a':2,'b':'y'}]",
                 "\n[\r\n {\r\n 'a': 1, 'b': 'ö' },\r\n {'a':2,'b':'y'}\r\n]\r\n",
                 "{\n'a':1,\n'b':'ö'\n}{'a':2,'b':'y'}",
                 "[{'a':1,'b':'ö'}]\n[{'a':2,'b':'y'}]\n",
             }) {
            QCOMPARE(json(text).rows(), "1|ö; 2|y");
            QCOMPARE(m_read.columns(), "a BIGINT, b VARCHAR");
        }
    }

    void keepsNumbersExactAndTextAsText()
    {
        QCOMPARE(json("{'a':0.1,'b':'007','c':'12','d':true,'e':null,'f':1E5,'g':'','h':NaN}\n{'h':1}").columns(),
                 "a DECIMAL(18,1), b VARCHAR, c VARCHAR, d BOOLEAN, e VARCHAR, f DOUBLE, g VARCHAR, h DOUBLE");
        QCOMPARE(m_read.rows("from t limit 1"), "0.1|007|12|true|NULL|100000.0||nan");
        QCOMPARE(json("{'a':89014103211118510721,'b':[1234567890123456.78],'c':0.12345678901234567891}").rows(),
                 "89014103211118510721|[1234567890123456.78]|0.12345678901234567891");
        QCOMPARE(json("{'a':9007199254740993}\n{'a':0.5}").rows(), "9007199254740993.0; 0.5");
        QCOMPARE(json("{'a':1.50}\n{'a':'x'}\n{'a':true}").rows(), "1.50; x; true");
    }

    void findsTheShapeInAllRecords()
    {
        json(QByteArray("{'a':{'x':1},'l':[]}\n").repeated(25'000)
             + "{'a':{'x':1.5,'y':'z'},'l':[{'k':true}],'late':1}");
        QCOMPARE(m_read.columns(), "a STRUCT(x DECIMAL(18,1), y VARCHAR), l STRUCT(k BOOLEAN)[], late BIGINT");
        QCOMPARE(m_read.rows("select sum(a.x), max(a.y), sum(late) from t"), "25001.5|z|1");
    }

    void keepsWhatHasNoOneShapeAsJson()
    {
        for (const char* start : {"", "\xef\xbb\xbf"}) {
            QCOMPARE(json(QByteArray(start) + "{'a':1,'b':{}}\n{'a':{'x':[2]}}\n{'a':'s'}").rows(),
                     "1|{}; {\"x\":[2]}|NULL; \"s\"|NULL");
            QByteArray text = start;
            for (int key = 0; key < 300; ++key)
                text += "{'m':{'k" + QByteArray::number(key) + "':1}}\n";
            QCOMPARE(json(text).rows("select count(distinct m::varchar), max(typeof(m)) from t"), "300|JSON");
        }
    }

    void readsDatesAsCsvDoes()
    {
        QCOMPARE(json("{'a':'2026-03-17','b':'2026-03-17T10:00:00+02:00'}").rows(),
                 "2026-03-17|2026-03-17 08:00:00+00");
        QCOMPARE(json("{'a':{'d':'17.03.2026'}}").rows("select a.d from t"), "2026-03-17");
        VERIFY_THROWS(Invalid, "line 2: The column a.d has \"04-03-2026\"", json("{}\n{'a':{'d':'04-03-2026'}}"));
    }

    void honoursSettings()
    {
        QCOMPARE(json("title\n{'a':'12.5','b':'-','c':'J\xf6','d':{'x':1}}",
                      {.columns = {{"a", "double"}, {"d", "map(text, int)"}, {"absent", "int"}},
                       .fileColumn = "file",
                       .encoding = "latin-1",
                       .skip = 1,
                       .nullText = {"-"}})
                     .rows(),
                 "12.5|NULL|Jö|{x=1}|NULL|1.json");
        QCOMPARE(
            json("{'a':[1,2],'b':{'x':1},'c':5}", {.columns = {{"a", "int[]"}, {"b", "json"}, {"c", "json"}}}).rows(),
            "[1, 2]|{\"x\":1}|5");
        QCOMPARE(json("[]", {.columns = {{"a", "int"}}}).rows(), "");
        VERIFY_THROWS(Invalid, "line 2: The column a has \"300\"",
                      json("{'a':1}\n{'a':300}", {.columns = {{"a", "tinyint"}}}));
    }

    void matchesFilesByKey()
    {
        QCOMPARE(m_read.of("jsonl", {"{\"a\":1}\n", "", "[{\"b\":2,\"a\":1.5}]"}).rows(), "1.0|NULL; 1.5|2");
    }

    void refusesWhatIsBrokenWithItsLine()
    {
        VERIFY_THROWS(Invalid, "1.json, line 2: The JSON that starts here never ends", json("{'a':1}\n{'a':'cu"));
        VERIFY_THROWS(Invalid, "cut off", json("[{'a':1},\n{'a':2}"));
        VERIFY_THROWS(Invalid, "line 2: The JSON is wrong", json("{'a':1}\n{a:2}\n{'a':3}"));
        VERIFY_THROWS(Invalid, "line 2: The JSON is wrong", json(QByteArray("{'a':1}\n\0{'a':3}", 16)));
        VERIFY_THROWS(Invalid, "line 2: This is not UTF-8", json("{'a':1}\n{'a':'J\xf6rg'}\n"));
        VERIFY_THROWS(Invalid, "the key \"a\" twice", json("{'a':1,'a':2}"));
        VERIFY_THROWS(Invalid, "where a row should be", json("[1, 2]"));
        VERIFY_THROWS(Invalid, "nested deeper", json("{'a':" + QByteArray(100'000, '[')));
        VERIFY_THROWS(Invalid, "empty", json(""));
    }
};

PENSTOCK_TEST(ReadJsonTest)
#include "ReadJsonTest.moc"
