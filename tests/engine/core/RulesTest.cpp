#include "engine/core/Hrn.h"
#include "engine/core/Names.h"
#include "engine/core/Resources.h"
#include "engine/core/States.h"
#include "engine/core/Time.h"
#include "tests/support/Test.h"

#include <set>

using namespace penstock;
using namespace std::chrono_literals;

class RulesTest : public QObject {
    Q_OBJECT

private slots:
    void versionsMoveByTheTable()
    {
        using enum VersionState;
        using enum Operation;
        const std::map<Operation, std::set<VersionState>> table{{Activate, {Ready}},
                                                                {Deactivate, {Scheduled, Paused}},
                                                                {Cancel, {Scheduled, Running, Paused}},
                                                                {Pause, {Scheduled, Running}},
                                                                {Resume, {Paused}},
                                                                {Upgrade, {Scheduled, Running, Paused}}};
        for (const auto& row : table) {
            for (const VersionState state : {Ready, Scheduled, Running, Paused}) {
                const QString expected = row.second.contains(state) ? "(no error)" : "that is " + word(state);
                VERIFY_THROWS(Refused, expected, checkAllowed(row.first, state, true));
            }
        }
        VERIFY_THROWS(Refused, "running on demand. You can upgrade or cancel it.", checkAllowed(Pause, Running, false));
        VERIFY_THROWS(Refused, "is ready. You can activate it.", checkAllowed(Cancel, Ready, false));
    }

    void catalogsAreNamedByIdOrHrn()
    {
        QCOMPARE(Hrn::forCatalog("sales").text(), "hrn:local:data:::sales");
        QCOMPARE(Hrn::forCatalog("hrn:here:data::olp-here:rib-2").resource(), "rib-2");
        for (const char* wrong : {"YOUR_OUTPUT_CATALOG_HRN", "hrn:local:data::sales", "hrn:local:schema:::x",
                                  "hrn:local:data:::", "hrn:local:data:::a:b"})
            VERIFY_THROWS(Invalid, wrong, Hrn::parseCatalog(wrong));
        VERIFY_THROWS(Invalid, "not a valid catalog ID", Hrn::forCatalog("../up"));
    }

    void namesAreOneLine()
    {
        checkName("name", "<b>Größe</b> 100 %");
        VERIFY_THROWS(Invalid, "is empty", checkName("name", " "));
        VERIFY_THROWS(Invalid, "line break", checkName("name", "a\nb"));
        VERIFY_THROWS(Invalid, "longer than", checkName("name", QString(201, 'x')));
    }

    void durationsAreReadAndWritten()
    {
        QCOMPARE(parseDuration("24h"), Duration(24h));
        QCOMPARE(parseDuration("1h 30m"), Duration(90min));
        QCOMPARE(parseDuration("250ms"), 250ms);
        for (const char* wrong : {"", "5", "1.5h", "-1s", "3 weeks", "5mx"})
            VERIFY_THROWS(Invalid, "not a length of time", parseDuration(wrong));
        QCOMPARE(durationText(1450ms), "1.4 s");
        QCOMPARE(durationText(149s), "2 min 29 s");
        QCOMPARE(isoText(Time(1'772'632'812'104ms)), "2026-03-04T14:00:12.104Z");
    }

    void slipsGetTheNearestName()
    {
        QCOMPARE(didYouMean("Parsr", {"Totals", "Parser"}), " Did you mean Parser?");
        QCOMPARE(didYouMean("weather", {"Totals", "Parser"}), "");
    }

    void unitsMultiplyTheProfile()
    {
        const Environment environment{.id = "batch", .profiles = {{"small", "", 1, 100}, {"large", "", 2, 300}}};
        QVERIFY(!resourceCap({}, environment));
        const auto cap = resourceCap({.workers = 2, .workerUnits = 3, .workerProfile = "large"}, environment);
        QCOMPARE(cap->threads, 12);
        QCOMPARE(cap->memoryBytes, 1800);
        VERIFY_THROWS(Invalid, "Use small or large", resourceCap({.workerProfile = "huge"}, environment));
        VERIFY_THROWS(Invalid, "from 1 to", resourceCap({.workers = 0}, environment));
    }
};

PENSTOCK_TEST(RulesTest)
#include "RulesTest.moc"
