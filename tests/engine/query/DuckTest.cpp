#include "engine/query/SqlOutline.h"
#include "tests/support/Test.h"

#include <QDeadlineTimer>

#include <thread>

using namespace penstock;

class DuckTest : public QObject {
    Q_OBJECT

    DuckDatabase m_database{{}};
    DuckConnection m_connection{m_database};

    QString valueOf(const QString& expression, const Parameters& parameters = {})
    {
        return m_connection.run("select (" + expression + ")::varchar", parameters).at(0).at(0).value_or("NULL");
    }

    static QString spelled(const std::vector<SqlName>& names)
    {
        QStringList parts;
        for (const SqlName& name : names)
            parts << phrase("{}{}{}@{}", name.qualifier, name.qualifier.isEmpty() ? "" : ".", name.name, name.line);
        return parts.join(' ');
    }

private slots:
    void bindsValuesExactly()
    {
        using enum Value::Type;
        QCOMPARE(valueOf("$share * 100 = 7", {{"share", {Decimal, "0.07"}}}), "true");
        QCOMPARE(valueOf("$share * 5", {{"share", {Decimal, "-0.80"}}}), "-4.00");
        QCOMPARE(valueOf("5 >= $share * 6", {{"share", {Decimal, "0.9"}}}), "false");
        QCOMPARE(valueOf("$n + 1", {{"n", {Integer, "89014103211118510720"}}}), "89014103211118510721");
        QCOMPARE(valueOf("$day + $n", {{"day", {Date, "2026-03-04"}}, {"n", {Integer, "0"}}}), "2026-03-04");
        QCOMPARE(valueOf("$id = '007'", {{"id", {Text, "7"}}}), "false");
        QCOMPARE(valueOf("not $flag", {{"flag", {Boolean, "true"}}}), "false");
        QCOMPARE(valueOf("$t = timestamp '2026-03-04 14:00:00.5' and $t = timestamptz '2026-03-04 15:00:00.5+01'",
                         {{"t", {Timestamp, "2026-03-04T14:00:00.500Z"}}}),
                 "true");
    }

    void parameterNamesIgnoreCase()
    {
        const Parameters parameters{{"minShare", {Value::Type::Integer, "2"}}, {"unused", {}}};
        QCOMPARE(valueOf("$MINSHARE + $minshare", parameters), "4");
        VERIFY_THROWS(Failed, "no parameter $other", valueOf("$other", parameters));
    }

    void describesAQueryWithItsParameters()
    {
        const Schema schema =
            m_connection.describe("select $t as t, $n as n; -- the end",
                                  {{"t", {Value::Type::Timestamp, {}}}, {"n", {Value::Type::Decimal, "1.50"}}});
        QCOMPARE(schema, (Schema{{"t", "TIMESTAMP"}, {"n", "DECIMAL(3,2)"}}));
    }

    void givesCellsAsText()
    {
        QCOMPARE(m_connection.run("select 'é', null, true, -5::tinyint, sum(-7), current_setting('TimeZone')").at(0),
                 (TextRow{"é", std::nullopt, "true", "-5", "-7", "UTC"}));
    }

    void errorsHoldOnlyWhatHelps()
    {
        QCOMPARE(test::messageOf<Failed>([&] { m_connection.run("select 'x'::int"); }),
                 "Could not convert string 'x' to INT32");
    }

    void aFailureAfterTheFirstRowsIsThrown()
    {
        VERIFY_THROWS(Failed, "too late",
                      m_connection.stream("select if(range < 300000, range, error('too late')) from range(300001)", {},
                                          [](const TextRow&) {}));
    }

    void streamsAnEndlessResultUntilStopped()
    {
        std::stop_source stop;
        DuckConnection connection(m_database, stop.get_token());
        VERIFY_THROWS(Canceled, "Canceled",
                      connection.stream("from range(1000000000000)", {}, [&](const TextRow&) { stop.request_stop(); }));
    }

    void aRunningQueryShowsProgressAndCanBeStopped()
    {
        // DuckDB now and then gives no progress for a whole query, depending on how its threads meet.
        bool showedProgress = false;
        for (int attempt = 0; attempt < 20 && !showedProgress; ++attempt) {
            std::stop_source stop;
            DuckConnection connection(m_database, stop.get_token());
            const std::jthread watcher([&] {
                for (const QDeadlineTimer patience(3000); !showedProgress && !patience.hasExpired();) {
                    showedProgress = connection.percentDone().has_value();
                    std::this_thread::yield();
                }
                stop.request_stop();
            });
            VERIFY_THROWS(Canceled, "Canceled", connection.run("select sum(hash(range)) from range(1000000000000)"));
        }
        QVERIFY(showedProgress);
        QCOMPARE(valueOf("1"), "1");
    }

    void outlinesWhatAQueryReads()
    {
        const SqlOutline outline = outlineSql(m_connection,
                                              "with t as (from t), u as (from T) -- $late éééééééééééééééééééé\n"
                                              "select Parser.records_out, (select q.r from events.q),\n"
                                              "$late from u, range(3), 'x.csv'\n;");
        QCOMPARE(spelled(outline.tables), "t@1 events.q@2 x.csv@3");
        QCOMPARE(spelled(outline.tableFunctions), "range@3");
        QCOMPARE(spelled(outline.parameters), "late@3");
        QCOMPARE(spelled(outline.outerColumns), "Parser.records_out@2");
    }

    void everyFormOfSelectIsAQuery_data()
    {
        QTest::addColumn<QString>("sql");
        for (const char* sql : {"from range(1)", "values (1);", "select 1 union select 1 ; ; -- done; really",
                                "with recursive r as (select 1 as n union all select n from r where false) from r",
                                "pivot (select 1 as a, 2 as b) on a in (1) using sum(b)",
                                "select ';', $$;'$$, e'\\';' as \";\"; /* a /* nested; */ comment */"})
            QTest::newRow(sql) << sql;
    }

    void everyFormOfSelectIsAQuery()
    {
        QFETCH(QString, sql);
        QCOMPARE(spelled(outlineSql(m_connection, sql).tables), "");
        QCOMPARE(valueOf("select count(*) from " + subquery(sql)), "1");
    }

    void refusesWhatIsNotOneQuery()
    {
        VERIFY_THROWS(Invalid, "Only a query", outlineSql(m_connection, "drop table t"));
        VERIFY_THROWS(Invalid, "2 statements", outlineSql(m_connection, "select 1; select 2"));
        VERIFY_THROWS(Invalid, "empty", outlineSql(m_connection, "-- nothing"));
        VERIFY_THROWS(Invalid, "values listed", outlineSql(m_connection, "pivot t on a"));
    }

    void aSyntaxErrorHasItsLine()
    {
        try {
            outlineSql(m_connection, "select 'ééééééé'\nfrom\nfrom t\nwhere true");
            QFAIL("The SQL was accepted.");
        } catch (const SqlSyntaxError& error) {
            QCOMPARE(error.line, 3);
        }
    }
};

PENSTOCK_TEST(DuckTest)
#include "DuckTest.moc"
