#include "tests/engine/catalog/Reading.h"

using namespace penstock;
using namespace penstock::test;

class ColumnTypesTest : public QObject {
    Q_OBJECT

    Reading m_read;

    /// The type and values that a column `v` of these values is read with, like "BIGINT: 1; 2".
    QString column(const QByteArrayList& values, const ReadSettings& settings = {}, const QByteArray& delimiter = "\t")
    {
        QByteArray text = "n" + delimiter + "v\n";
        for (const QByteArray& value : values)
            text += '1' + delimiter + value + '\n';
        m_read.of("csv", {text}, settings);
        return m_read.columns().section(", v ", 1) + ": " + m_read.rows("select v from t");
    }

    QString declared(const QString& type, const QByteArrayList& values)
    {
        return column(values, {.columns = {{"V", type}}});
    }

private slots:
    void keepsNumbersExact()
    {
        QCOMPARE(column({"1", "-2", "", "+3", "9223372036854775807"}), "BIGINT: 1; -2; NULL; 3; 9223372036854775807");
        QCOMPARE(column({"1", "0.10", "-.5", "\u22122"}), "DECIMAL(18,2): 1.00; 0.10; -0.50; -2.00");
        QCOMPARE(column({"31.95376472", "0.30000000000000004"}), "DOUBLE: 31.95376472; 0.30000000000000004");
        QCOMPARE(column({"1.5e3", "1e-05", "2E2", "NaN", "-inf"}), "DOUBLE: 1500.0; 1e-05; 200.0; nan; -inf");
        QCOMPARE(column({"0.12345678901234567891"}), "DECIMAL(38,20): 0.12345678901234567891");
        QCOMPARE(column({"9007199254740993", "0.00001"}), "DECIMAL(38,5): 9007199254740993.00000; 0.00001");
        QCOMPARE(column({"1,234,567", "5"}), "BIGINT: 1234567; 5");
        QCOMPARE(column({"TRUE", "false"}), "BOOLEAN: true; false");
    }

    void keepsCodesAsText()
    {
        for (const QByteArrayList& values : std::vector<QByteArrayList>{{"00501", "10001"},
                                                                        {"89014103211118510720", "1"},
                                                                        {"0E0", "0E8", "12"},
                                                                        {"+4930123456"},
                                                                        {"123 456 789"},
                                                                        {"12", "13", "14", "14a"},
                                                                        {"0x1F", "1_000"},
                                                                        {"T", "F", "yes"},
                                                                        {"1.2.10", "10.0.0.1"},
                                                                        {"NA", "Nan"},
                                                                        {"1e+999"}})
            QCOMPARE(column(values), "VARCHAR: " + values.join("; "));
    }

    void refusesAnAmbiguousDecimalSign()
    {
        QCOMPARE(column({"1.234"}), "DECIMAL(18,3): 1.234");
        VERIFY_THROWS(Invalid, "line 2: The column v has \"1,234\", which can be read in more", column({"1,234"}));
        VERIFY_THROWS(Invalid, "Set decimal", column({"1.234"}, {}, ";"));
        VERIFY_THROWS(Invalid, "Set decimal", column({"\"1,2\""}, {}, ","));
        VERIFY_THROWS(Invalid, "Set decimal", column({"192.168.100.200"}));
        VERIFY_THROWS(Invalid, "one decimal sign", column({"1.5", "2,5"}));
        QCOMPARE(column({"1.234"}, {.decimal = ","}), "BIGINT: 1234");
        QCOMPARE(column({"1,234"}, {.decimal = ","}), "DECIMAL(18,3): 1.234");
        VERIFY_THROWS(Invalid, "line 3", column({"1", "1.5"}, {.decimal = ","}));
        QCOMPARE(m_read.of("csv", {"a;b\n1.234;2,5\n"}).rows(), "1234|2.5");
    }

    void refusesStrayWordsUntilTheyAreExplained()
    {
        VERIFY_THROWS(Invalid, "line 3: The column v has \"n/a\", but otherwise numbers", column({"1", "n/a"}));
        VERIFY_THROWS(Invalid, "nullText", column(QByteArrayList(2000, "NA") << "1"));
        VERIFY_THROWS(Invalid, "\"(4.75)\"", column({"1.5", "2", "(4.75)"}));
        VERIFY_THROWS(Invalid, "otherwise dates", column({"2026-02-27", "2026-02-28", "2026-02-30"}));
        QCOMPARE(column({"1", "n/a", "\"-\""}, {.nullText = {"n/a", "-"}}), "BIGINT: 1; NULL; NULL");
        QCOMPARE(column({"1,5", "n/a"}, {.nullText = {"n/a"}}), "DECIMAL(18,1): 1.5; NULL");
        QCOMPARE(declared("text", {"1.50", "n/a"}), "VARCHAR: 1.50; n/a");
    }

    void readsUnambiguousDates()
    {
        for (const char* day : {"2026-03-17", "2026/3/17", "17.03.2026", "17/03/2026", "3/17/2026", "17-03-2026",
                                "17 Mar 2026", "17-MAR-2026", "March 17, 2026"})
            QCOMPARE(column({day}), "DATE: 2026-03-17");
        QCOMPARE(column({"04/03/2026", "17/03/2026"}), "DATE: 2026-03-04; 2026-03-17");
        QCOMPARE(column({"04/03/2026", "03/17/2026 1:05 PM"}), "TIMESTAMP: 2026-04-03 00:00:00; 2026-03-17 13:05:00");
        QCOMPARE(column({"2026-03-17T10:11:12.5", "2026-03-18"}),
                 "TIMESTAMP: 2026-03-17 10:11:12.5; 2026-03-18 00:00:00");
        QCOMPARE(column({"2026-03-17T00:30:00+01:00", "2026-03-17T10:00:00Z"}),
                 "TIMESTAMP WITH TIME ZONE: 2026-03-16 23:30:00+00; 2026-03-17 10:00:00+00");
        QCOMPARE(column({"2026-03-17 10:00:00.123456789"}), "TIMESTAMP_NS: 2026-03-17 10:00:00.123456789");
        QCOMPARE(column({"2026-03-17 10:00:00.123456789-02"}), "TIMESTAMP_NS: 2026-03-17 12:00:00.123456789");
        QCOMPARE(m_read.of("csv", {"a,b\n04/03/2026,17/03/2026\n"}).rows(), "2026-03-04|2026-03-17");
    }

    void refusesAmbiguousDatesUntilTheFormatIsGiven()
    {
        VERIFY_THROWS(Invalid, "line 3: The column v has \"04/03/2026\", where the day or the month",
                      column({"01/01/2026", "04/03/2026"}));
        VERIFY_THROWS(Invalid, "with the month first", column({"17/03/2026", "03/17/2026"}));
        VERIFY_THROWS(Invalid, "which part is the year", column({"17/03/26"}));
        QCOMPARE(column({"04/03/2026"}, {.dateFormat = "%m/%d/%Y"}), "DATE: 2026-04-03");
        QCOMPARE(column({"17/03/26 10:00"}, {.dateFormat = "%d/%m/%y"}), "TIMESTAMP: 2026-03-17 10:00:00");
        QCOMPARE(column({"17/Mar/2026:10:00:00.25 +0100"}, {.dateFormat = "%d/%b/%Y:%H:%M:%S.%f %z"}),
                 "TIMESTAMP WITH TIME ZONE: 2026-03-17 09:00:00.25+00");
        QCOMPARE(column({"20260317"}, {.columns = {{"v", "date"}}, .dateFormat = "%Y%m%d"}), "DATE: 2026-03-17");
        VERIFY_THROWS(Invalid, "line 2: The column v has \"17/03/2026\", which does not fit",
                      column({"17/03/2026"}, {.dateFormat = "%m/%d/%Y"}));
    }

    void aDeclaredTypeMustHoldEveryValue()
    {
        QCOMPARE(declared("int", {"007", "2.0"}), "INTEGER: 7; 2");
        QCOMPARE(declared("decimal(9, 2)", {"1,5", "2,250"}), "DECIMAL(9,2): 1.50; 2.25");
        QCOMPARE(declared("timestamp", {"2026-03-17T10:00:00+02:00"}), "TIMESTAMP: 2026-03-17 08:00:00");
        QCOMPARE(declared("boolean", {"yes", "0"}), "BOOLEAN: true; false");
        QCOMPARE(declared("date", {""}), "DATE: NULL");
        VERIFY_THROWS(Invalid, "line 3: The column v has \"1.5\", which its type INTEGER",
                      declared("int", {"1", "1.5"}));
        VERIFY_THROWS(Invalid, "line 3: The column v has \"300\"", declared("tinyint", {"1", "300"}));
        VERIFY_THROWS(Invalid, "line 2", declared("decimal(9,2)", {"0.125"}));
        VERIFY_THROWS(Invalid, "line 2", declared("date", {"2026-03-17 10:00:00"}));
        VERIFY_THROWS(Invalid, "line 2", declared("uuid", {"x"}));
        VERIFY_THROWS(Invalid, "which SQL does not have", declared("zahl", {"1"}));
    }
};

PENSTOCK_TEST(ColumnTypesTest)
#include "ColumnTypesTest.moc"
