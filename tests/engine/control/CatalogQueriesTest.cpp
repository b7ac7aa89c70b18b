#include "engine/control/CatalogQueries.h"

#include "engine/control/Catalogs.h"
#include "tests/support/TestEngine.h"

using namespace penstock;
using namespace penstock::test;

class CatalogQueriesTest : public QObject {
    Q_OBJECT

    TestEngine test;
    const Hrn shop = Hrn::forCatalog("shop");

    QString query(const QString& sql) { return test.query("shop", sql); }

    QString json(const QString& sql)
    {
        QStringList rows;
        CatalogQueries(test).jsonRows({shop, sql}, [&](const QString& row) { rows << row; });
        return rows.join('\n');
    }

private slots:
    void initTestCase()
    {
        Catalogs catalogs(test);
        catalogs.create(defaultProject(), shop);
        catalogs.put(defaultProject(), {shop, "orders", {test.files.write("orders.csv", "n,price\n1,0.10\n2,0.20\n")}});
        catalogs.link(defaultProject(), {shop, "notes", {test.files.write("notes.csv", "n; note\n1; first\n")}});
    }

    void joinsTablesAndLinkedLayers()
    {
        QCOMPARE(query("with o as (from Orders) select note, price from o join notes using (n); -- done"),
                 "first,0.10");
        VERIFY_THROWS(Invalid, "Did you mean orders?", query("from order_s"));
        VERIFY_THROWS(Invalid, "cost", query("select cost from orders"));
    }

    void takesOneSelectOnly()
    {
        const QString target = test.files.filePath("written.csv");
        for (const QString& sql : QStringList{"drop view orders", "set threads = 1", "create table t as select 1",
                                              "copy orders to '" + target + "'", "attach '" + target + "'"})
            VERIFY_THROWS(Invalid, "Only a query", query(sql));
        VERIFY_THROWS(Invalid, "2 statements", query("select 1; select 2"));
        VERIFY_THROWS(Invalid, "no parameters", query("select $n"));
        QVERIFY(!QFile::exists(target));
    }

    void readsNoFileButThroughALayer()
    {
        const QString file = '\'' + test.files.write("private.csv", "n\n42\n") + '\'';
        for (const QString& sql : QStringList{
                 "from read_csv(%1)", "select (select content from read_text(%1))", "from glob(%1)",
                 "with a as (from main.read_csv(%1)) from a", "describe from read_csv(%1)",
                 "from orders, lateral (from query_table(%1))", "from unnest((select list(n) from read_csv(%1)))"})
            VERIFY_THROWS(Invalid, "cannot use", query(sql.arg(file)));
        VERIFY_THROWS(Invalid, "has no layer", query("from " + file));
        VERIFY_THROWS(Invalid, "has no layer", query("summarize " + file));
        VERIFY_THROWS(Invalid, "has no layer", query("from information_schema.tables"));
        QCOMPARE(query("select sum(range) from range(4)"), "6");
    }

    void jsonIsExact()
    {
        QCOMPARE(json("select sum(price) as total, sum(n) * 9223372036854775807 as wide, 0.1::float as f from orders"),
                 R"({"total":0.30,"wide":27670116110564327421,"f":0.1})");
        QCOMPARE(
            json("select [{'at': timestamp '2026-03-17 10:00:00'}] as l, 'nan'::double as x, 0.5::decimal(1,1) as d"),
            R"({"l":[{"at":"2026-03-17T10:00:00.000Z"}],"x":"NaN","d":0.5})");
        QCOMPARE(json("select 1 as a, 2 as a, null as b"), R"({"a":1,"a_1":2,"b":null})");
    }

    void savedRowsReadBackTheSame()
    {
        const QString sql =
            "select 12345678901234567.25 as amount, ' a, \"b\"' || chr(10) as note, ' x ' as \"pad, ded\", "
            "date '2026-03-17' as day, null::varchar as nothing";
        for (const char* name : {"out.csv", "out.jsonl", "out.parquet"}) {
            const QString path = test.files.filePath(name);
            QCOMPARE(CatalogQueries(test).save({shop, sql}, path), 1);
            Catalogs(test).put(defaultProject(), {shop, "back", {path}});
            QCOMPARE(query("from back"), query(sql));
        }
    }

    void savingIsWholeAndSparesTheInput()
    {
        const QString path = test.files.write("out/kept.csv", "old");
        VERIFY_THROWS(Invalid, "stop", CatalogQueries(test).save({shop, "select error('stop') from orders"}, path));
        QCOMPARE(QFileInfo(path).size(), 3);
        QCOMPARE(QFileInfo(path).dir().entryList(QDir::Files | QDir::Hidden), QStringList{"kept.csv"});
        VERIFY_THROWS(Refused, "The query reads",
                      CatalogQueries(test).save({shop, "from notes"}, test.files.filePath("notes.csv")));
        VERIFY_THROWS(Invalid, "must end in",
                      CatalogQueries(test).save({shop, "from notes"}, test.files.filePath("a.xlsx")));
    }

    void stopsWhenAsked()
    {
        std::stop_source stop;
        const RowSink sink{[](const Schema&) {}, [&](const auto&) { stop.request_stop(); }};
        VERIFY_THROWS(Canceled, "Canceled",
                      CatalogQueries(test).rows({shop, "from range(1000000000000)"}, sink, stop.get_token()));
    }
};

PENSTOCK_TEST(CatalogQueriesTest)
#include "CatalogQueriesTest.moc"
