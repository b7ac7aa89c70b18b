#include "engine/core/Timetable.h"
#include "tests/support/Test.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

using namespace penstock;
using namespace penstock::test;

namespace {

Time instant(const QString& text)
{
    return parseTime(text, QTimeZone::utc());
}

QStringList ticksAfter(const QString& cron, const QString& zone, const QString& after, qsizetype count)
{
    QStringList ticks;
    for (const Time tick : Timetable({cron, zone}).after(instant(after), static_cast<int>(count)))
        ticks << isoText(tick);
    return ticks;
}

} // namespace

/// Cron expressions, and the instants at which they fire.
class TimetableTest : public QObject {
    Q_OBJECT

private slots:
    void firesAtTheRightInstants_data()
    {
        QTest::addColumn<QString>("cron");
        QTest::addColumn<QString>("zone");
        QTest::addColumn<QString>("after");
        QTest::addColumn<QString>("expected");
        const auto row = [](const char* name, const char* cron, const char* zone, const char* after,
                            const char* ticks) {
            QTest::newRow(name) << QString(cron) << QString(zone) << QString(after) << QString(ticks);
        };
        row("steps and lists", "5/20,59 3 * * *", "UTC", "2027-01-01",
            "2027-01-01T03:05 2027-01-01T03:25 2027-01-01T03:45 2027-01-01T03:59");
        row("names in any case", "0 0 * FEB-march Sat-SUN", "utc", "2027-01-01",
            "2027-02-06T00:00 2027-02-07T00:00 2027-02-13T00:00");
        row("a starred day field must match too", "0 0 */10 * mon", "UTC", "2027-01-01",
            "2027-01-11T00:00 2027-02-01T00:00");
        row("leap days, across 2100", "0 0 29 2 *", "UTC", "2095-01-01", "2096-02-29T00:00 2104-02-29T00:00");
        row("two times in one gap fire once", "10,40 2 * * *", "Europe/Berlin", "2027-03-27T12:00",
            "2027-03-28T01:00 2027-03-29T00:10");
        row("a gap that ends on a tick fires once", "0 2,3 * * *", "Europe/Berlin", "2027-03-27T12:00",
            "2027-03-28T01:00 2027-03-29T00:00");
        row("from the last minute before a gap", "30 2 * * *", "Europe/Berlin", "2027-03-28T00:59:30",
            "2027-03-28T01:00");
        row("a starred minute passes over a gap", "*/30 2 * * *", "Europe/Berlin", "2027-03-27T12:00",
            "2027-03-29T00:00");
        row("from inside the second of two equal hours", "45 2 * * *", "Europe/Berlin", "2027-10-31T01:10",
            "2027-11-01T01:45");
        row("a change of half an hour", "15 2 * * *", "Australia/Lord_Howe", "2027-10-02T00:00",
            "2027-10-02T15:30 2027-10-03T15:15");
        row("a day that a country skipped", "0 12 * * *", "Pacific/Apia", "2011-12-29T23:00",
            "2011-12-30T10:00 2011-12-30T22:00");
        row("the first change past the zone's table", "30 2 14 3 *", "America/New_York", "2038-01-01",
            "2038-03-14T07:00");
        row("a zone's older name", "@daily", "US/Eastern", "2027-01-01", "2027-01-01T05:00");
        row("past the zone's table", "0 12 1 7 *", "America/New_York", "2060-01-01", "2060-07-01T16:00");
    }

    void firesAtTheRightInstants()
    {
        QFETCH(QString, cron);
        QFETCH(QString, zone);
        QFETCH(QString, after);
        QFETCH(QString, expected);
        QCOMPARE(ticksAfter(cron, zone, after, expected.count(' ') + 1).join(' ').remove(":00.000Z"), expected);
    }

    void thePublicCasesHold()
    {
        SKIP_WITHOUT_SHARED();
        QFile file(sharedPath("cases/schedules.json"));
        QVERIFY(file.open(QIODevice::ReadOnly));
        const QJsonArray cases = QJsonDocument::fromJson(file.readAll()).array();
        QVERIFY(!cases.isEmpty());
        for (const QJsonValue one : cases) {
            const QStringList next = one["next"].toVariant().toStringList();
            QCOMPARE(
                ticksAfter(one["cron"].toString(), one["timezone"].toString(), one["after"].toString(), next.size()),
                next);
        }
    }

    void aTickKnowsTheOneBefore()
    {
        QCOMPARE(Timetable({"0 9 * * mon-fri", "UTC"}).tickAt(instant("2027-01-04 09:00")).previous,
                 instant("2027-01-01 09:00"));
        QCOMPARE(Timetable({"0 0 29 2 *", "UTC"}).tickAt(instant("2028-02-29")).previous, instant("2024-02-29"));
    }

    void saysItselfInWords()
    {
        const std::pair<const char*, const char*> rows[] = {
            {"* * * * *", "Every minute"},
            {"*/15 9-17 * * 1-5", "Every 15 minutes of hours 9 to 17, on Monday to Friday"},
            {"@hourly", "Every hour, at minute 0"},
            {"30 */2 * * *", "Every 2 hours, at minute 30"},
            {"30 0 * * *", "At 00:30, every day"},
            {"0 9,17 13 * fri", "At 09:00 and 17:00, on day 13 of the month and on Friday"},
            {"@yearly", "At 00:00, on day 1 of the month, in January"},
            {"*/25 * * * 0,6", "Every hour, at minutes 0, 25 and 50, on Saturday and Sunday"}};
        for (const auto& [cron, words] : rows)
            QCOMPARE(Cron(cron).inWords(), words);
    }

    void whatIsWrongOrNeverFiresIsRefused()
    {
        const std::pair<const char*, const char*> rows[] = {
            {"0 0 30 2 *", "can never fire"},    {"* 2 8-14 3 */7", "clocks of America/New_York skip all"},
            {"0 0 0 * * *", "Give five fields"}, {"@reboot", "Give five fields"},
            {"60 * * * *", "not a minute"},      {"0 24 * * *", "not an hour"},
            {"0 0 * * fry", "such as mon"},      {"0 22-2 * * *", "runs backwards"},
            {"*/90 * * * *", "from 1 to 60"},    {"1,,2 * * * *", "not of the form"}};
        for (const auto& row : rows)
            VERIFY_THROWS(Invalid, row.second, checkedSchedule({row.first, "America/New_York"}));
        VERIFY_THROWS(Invalid, "Did you mean Europe/Berlin?", checkedSchedule({"@daily", "Berlin"}));
        for (const char* text : {"03/04/2027", "2027-02-30", "2027-01-01 25:00", ""})
            VERIFY_THROWS(Invalid, "is not a time", instant(text));
    }

    void aTimeWithNoOffsetIsInTheZone()
    {
        QCOMPARE(isoText(parseTime("2027-07-01", zoneNamed("Europe/Berlin"))), "2027-06-30T22:00:00.000Z");
        QCOMPARE(isoText(parseTime("2027-07-01T08:00+05:30", zoneNamed("Europe/Berlin"))), "2027-07-01T02:30:00.000Z");
    }
};

PENSTOCK_TEST(TimetableTest)
#include "TimetableTest.moc"
