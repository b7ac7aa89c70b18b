#include "engine/control/Jobs.h"
#include "engine/control/LoggingConfiguration.h"
#include "engine/control/Pipelines.h"
#include "engine/control/Schedules.h"
#include "engine/control/Versions.h"
#include "engine/core/Admission.h"
#include "engine/core/Timetable.h"
#include "tests/support/ClockedEngine.h"

using namespace penstock;
using namespace penstock::test;
using namespace std::chrono_literals;

namespace {

const QByteArray logsOneLine = "name: p\nsteps: [{name: S, log: hello}]\n";
const QByteArray appendsItsTick =
    "name: p\nsteps:\n- name: S\n  sql: select strftime($scheduledTime, '%H:%M') as tick\n"
    "  output: {layer: ticks, mode: append}\n";

Version activateHourly(ClockedEngine& test, const QByteArray& workflow, CatchUp catchUp = CatchUp::Latest)
{
    Version version = test.prepare(workflow);
    Versions(test).activate(version.id, Schedule{"0 * * * *", "UTC", catchUp});
    return version;
}

QByteArray waitsAtGate(const ClockedEngine& test)
{
    return "name: p\nsteps: [" + test.gateStep() + "]\n";
}

BackfillRequest period(const char* from, const char* to)
{
    return {parseTime(from, QTimeZone::utc()), parseTime(to, QTimeZone::utc())};
}

} // namespace

/// Cron schedules on a clock that the test sets: catching up, pausing, upgrading and backfilling.
class TicksTest : public QObject {
    Q_OBJECT

private slots:
    void aTickFiresOnceAndNoneFromBeforeActivation()
    {
        ClockedEngine test;
        const Version version = activateHourly(test, logsOneLine, CatchUp::All);
        test.fireAt("00:59:59");
        QCOMPARE(test.history(), "");
        test.fireAt("01:00");
        test.runDue();
        QCOMPARE(test.history(), "01:00 v1 completed");
        QCOMPARE(test.stateOf(version), VersionState::Scheduled);
        QCOMPARE(Jobs(test).list({}, {}).front().trigger, Trigger::Schedule);
    }

    void aJobKnowsItsTickInTheSchedulesZone()
    {
        ClockedEngine test;
        const Version version = test.prepare(
            "name: p\nsteps:\n- name: S\n  output: {layer: o, mode: append}\n  sql: select $scheduledDate as d, "
            "strftime($previousScheduledTime, '%d %H') as p, strftime($lastSuccessTime, '%d %H') as s\n");
        Versions(test).activate(version.id, Schedule{"30 0 * * *", "Asia/Tokyo", CatchUp::All});
        test.setTime("2027-01-05T16:00:00Z");
        test.runDue();
        QCOMPARE(test.query("p", "from o order by d"), "2027-01-05,03 15,NULL; 2027-01-06,04 15,04 15");
    }

    void missedTicksFollowTheCatchUpRule()
    {
        const std::tuple<CatchUp, const char*, const char*> rows[] = {
            {CatchUp::None, "", "01:00-03:00 x3 missed"},
            {CatchUp::Latest, "03:00 v1 completed", "01:00-02:00 x2 missed"},
            {CatchUp::All, "01:00 v1 completed, 02:00 v1 completed, 03:00 v1 completed", ""}};
        for (const auto& [rule, jobs, skipped] : rows) {
            ClockedEngine test;
            const Version version = activateHourly(test, logsOneLine, rule);
            test.setTime("03:20");
            test.runDue();
            QCOMPARE(test.history(), jobs);
            QCOMPARE(test.skipped(version), skipped);
            test.fireAt("04:00:05");
            QVERIFY(test.history().endsWith("04:00 v1 submitted"));
        }
    }

    void ticksDuringAJobFollowTheCatchUpRuleAndNeverOverlap()
    {
        const std::tuple<CatchUp, const char*, const char*> rows[] = {
            {CatchUp::None, "01:00 v1 completed", "02:00-03:00 x2 overlap"},
            {CatchUp::Latest, "01:00 v1 completed, 03:00 v1 submitted", "02:00-02:00 x1 overlap"},
            {CatchUp::All, "01:00 v1 completed, 02:00 v1 submitted", ""}};
        for (const auto& [rule, jobs, skipped] : rows) {
            ClockedEngine test;
            const Version version = activateHourly(test, waitsAtGate(test), rule);
            test.fireAt("01:00");
            const JobId job = test.runUpToGate();
            test.fireAt("02:00");
            test.fireAt("03:00");
            QCOMPARE(test.history(), "01:00 v1 running");
            test.setTime("03:00:10");
            test.openGate(job);
            test.fire();
            QCOMPARE(test.history(), jobs);
            QCOMPARE(test.skipped(version), skipped);
        }
    }

    void aClockSetBackRepeatsNothing()
    {
        ClockedEngine test;
        const Version version = activateHourly(test, logsOneLine, CatchUp::All);
        for (const char* time : {"02:00", "00:30", "01:00", "02:00"}) {
            test.setTime(time);
            Versions(test).pause(version.id);
            Versions(test).resume(version.id);
            test.runDue();
        }
        QCOMPARE(test.history(), "01:00 v1 completed, 02:00 v1 completed");
    }

    void ticksInsideAPauseAreNeverReplayedAndThoseBeforeItAreNotLost()
    {
        ClockedEngine test;
        const Version version = activateHourly(test, logsOneLine, CatchUp::All);
        test.fireAt("02:30");
        Versions(test).pause(version.id);
        QCOMPARE(Jobs(test).list({}, {}).front().activity, "Waiting for the version to be resumed");
        test.setTime("05:30");
        test.runDue();
        QCOMPARE(test.history(), "01:00 v1 submitted, 02:00 v1 submitted");
        Versions(test).resume(version.id);
        test.setTime("06:00");
        test.runDue();
        QCOMPARE(test.history(), "01:00 v1 completed, 02:00 v1 completed, 06:00 v1 completed");
        QCOMPARE(test.skipped(version), "03:00-05:00 x3 paused");
    }

    void theLatestTickFromBeforeAPauseRunsAfterIt()
    {
        ClockedEngine test;
        const Version version = activateHourly(test, logsOneLine);
        test.setTime("02:30");
        Versions(test).pause(version.id);
        test.setTime("04:30");
        Versions(test).resume(version.id);
        test.runDue();
        QCOMPARE(test.history(), "02:00 v1 completed");
        QCOMPARE(test.skipped(version), "01:00-01:00 x1 missed, 03:00-04:00 x2 paused");
    }

    void aPauseThatWaitsForTheJobCanBeCalledOff()
    {
        ClockedEngine test;
        const Version version = activateHourly(test, waitsAtGate(test));
        test.fireAt("01:00");
        const JobId job = test.runUpToGate();
        VERIFY_THROWS(Refused, "is running", Versions(test).resume(version.id));
        Versions(test).pause(version.id);
        Versions(test).resume(version.id);
        test.openGate(job);
        QCOMPARE(test.stateOf(version), VersionState::Scheduled);
    }

    void aRunningJobFinishesBeforeThePauseAndRunNowLeavesItPaused()
    {
        ClockedEngine test;
        const Version version = activateHourly(test, waitsAtGate(test));
        test.fireAt("01:00");
        const JobId job = test.runUpToGate();
        Versions(test).pause(version.id);
        QCOMPARE(test.stateOf(version), VersionState::Running);
        QCOMPARE(endOf(test.openGate(job)), "completed");
        QCOMPARE(test.stateOf(version), VersionState::Paused);

        Versions(test).trigger(version.pipeline);
        QCOMPARE(endOf(test.openGate(test.runUpToGate())), "completed");
        QCOMPARE(test.stateOf(version), VersionState::Paused);
        test.fireAt("03:00");
        Versions(test).resume(version.id);
        test.fire();
        QCOMPARE(Jobs(test).count({}), 2);
    }

    void cancelingAJobKeepsTheScheduleAndDeactivatingEndsIt()
    {
        ClockedEngine test;
        const Version version = activateHourly(test, logsOneLine);
        VERIFY_THROWS(Refused, "is scheduled. Cancel it first", Versions(test).remove(version.id));
        VERIFY_THROWS(Refused, "is scheduled. Cancel it first", Pipelines(test).remove(version.pipeline));
        test.fireAt("01:00");
        Jobs(test).cancel(Jobs(test).list({}, {}).front().id);
        test.fireAt("02:00");
        Versions(test).deactivate(version.id);
        test.fireAt("03:00");
        QCOMPARE(test.history(), "01:00 v1 canceled, 02:00 v1 canceled");
        QCOMPARE(test.stateOf(version), VersionState::Ready);
    }

    void anUpgradeWaitsForTheJobAndLosesNoTick()
    {
        ClockedEngine test;
        const Version old = activateHourly(test, waitsAtGate(test), CatchUp::All);
        const Version next = test.prepare(logsOneLine);
        LoggingConfiguration(test).set(old.id, {{"p.S", LogLevel::Debug}});
        test.fireAt("01:00");
        const JobId job = test.runUpToGate();
        Versions(test).trigger(old.pipeline);
        Versions(test).upgrade(old.id, next.id);
        VERIFY_THROWS(Refused, "being upgraded", Versions(test).remove(next.id));
        test.fireAt("02:00");
        QCOMPARE(test.stateOf(next), VersionState::Ready);

        test.openGate(job);
        test.runDue();
        QCOMPARE(test.history(), "01:00 v1 completed, 01:00 v2 completed, 02:00 v2 completed");
        QCOMPARE(test.stateOf(old), VersionState::Ready);
        QCOMPARE(LoggingConfiguration(test).levels(next.id), LoggingConfiguration(test).levels(old.id));

        Versions(test).pause(next.id);
        Versions(test).upgrade(next.id, old.id);
        QCOMPARE(test.stateOf(old), VersionState::Paused);
    }

    void aBackfillRunsOldestFirstAndAddsNoTickTwice()
    {
        ClockedEngine test;
        const Version version = activateHourly(test, appendsItsTick);
        test.setTime("02:30");
        test.runDue();
        Jobs(test).remove(Jobs(test).list({}, {}).front().id);

        BackfillRequest request = period("2027-01-03 23:00", "2027-02-01");
        request.dryRun = true;
        QCOMPARE(Schedules(test).backfill(version.id, request).ticks.size(), 3U);
        QCOMPARE(test.history(), "");
        request.dryRun = false;
        QCOMPARE(Schedules(test).backfill(version.id, request).passedOver, 1);
        QCOMPARE(Schedules(test).backfill(version.id, request).passedOver, 4);
        test.runDue();
        QCOMPARE(test.query("p", "from ticks"), "02:00; 23:00; 00:00; 01:00");
    }

    void aBackfillHoldsUpNoTickAndSetsNoTimeBack()
    {
        ClockedEngine test;
        const Version version =
            activateHourly(test,
                           "name: p\nsteps:\n- name: S\n  output: {layer: o, mode: append}\n"
                           "  sql: select hour($scheduledTime) as tick, hour($lastSuccessTime) as last\n",
                           CatchUp::None);
        Schedules(test).backfill(version.id, period("2027-01-03 21:00", "2027-01-03 23:00"));
        test.setTime("01:00");
        test.runDue();
        QCOMPARE(test.query("p", "from o"), "1,NULL; 21,1; 22,1");
    }

    void aBackfillThatWouldBeWrongIsRefusedAndOneCanBeCanceled()
    {
        ClockedEngine test;
        const Version replacing = test.prepare("name: q\nsteps: [{name: S, sql: select 1 as n, output: o}]\n");
        const BackfillRequest days = period("2027-01-01", "2027-01-03");
        VERIFY_THROWS(Refused, "no cron schedule", Schedules(test).backfill(replacing.id, days));
        Versions(test).activate(replacing.id, Schedule{"@daily", "UTC"});
        VERIFY_THROWS(Refused, "replaces the whole layer o", Schedules(test).backfill(replacing.id, days));

        const Version version = activateHourly(test, appendsItsTick);
        VERIFY_THROWS(Refused, "10,000 ticks",
                      Schedules(test).backfill(version.id, period("2020-01-01", "2027-01-01")));
        Schedules(test).backfill(version.id, days);
        const Version overwriting = test.prepare("name: p\nsteps: [{name: S, sql: select 1 as n, output: ticks}]\n");
        VERIFY_THROWS(Refused, "Wait for the backfill", Versions(test).upgrade(version.id, overwriting.id));
        QCOMPARE(Schedules(test).cancelBackfill(version.id), 48);
        QCOMPARE(test.stateOf(version), VersionState::Scheduled);
    }

    void twoEnginesFireATickOnceAndTheSecondTakesOver()
    {
        ClockedEngine test;
        const Version version = activateHourly(test, logsOneLine);
        test.setTime("01:00");
        std::optional<Worker> first(std::in_place, test, Worker::Role::Scheduler);
        const Worker second(test, Worker::Role::Scheduler);
        QTRY_COMPARE(test.history(), "01:00 v1 completed");
        QVERIFY(!second.isScheduler());
        first.reset();
        test.setTime("02:00");
        QTRY_COMPARE(test.history(), "01:00 v1 completed, 02:00 v1 completed");
    }

    void aTickThatIsCutOffByClosingFailsAndSaysSo()
    {
        ClockedEngine test;
        activateHourly(test, waitsAtGate(test));
        test.fireAt("01:00");
        const JobId job = Jobs(test).list({}, {}).front().id;
        {
            const Worker worker(test, Worker::Role::Scheduler);
            test.awaitStep(job, "Gate");
        }
        VERIFY_CONTAINS(endOf(Jobs(test).get(job)), "failed in : The job was interrupted: Penstock was closed.");
    }

    void longJobsCannotStarveShortOnes()
    {
        const Capacity capacity{2, qint64(8) << 30};
        std::vector<Demand> running{{.pipeline = PipelineId("a"), .started = Time(0s)},
                                    {.pipeline = PipelineId("b"), .started = Time(5s)}};
        const Demand brief{.pipeline = PipelineId("c"), .lastDuration = 1s};
        QCOMPARE(reasonToWait(brief, running, capacity, Time(62s)), "Waiting for a free slot");
        QVERIFY(!reasonToWait(brief, running, capacity, Time(65s)));
        QVERIFY(reasonToWait({.pipeline = PipelineId("d"), .lastDuration = 1h}, running, capacity, Time(65s)));
        running.push_back({.pipeline = PipelineId("e"), .started = Time(65s)});
        QVERIFY(reasonToWait(brief, running, capacity, Time(66s)));
    }
};

PENSTOCK_TEST(TicksTest)
#include "TicksTest.moc"
