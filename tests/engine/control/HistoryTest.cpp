#include "engine/control/Dashboard.h"
#include "engine/control/Jobs.h"
#include "engine/control/Versions.h"
#include "tests/support/SetClock.h"
#include "tests/support/TestEngine.h"

using namespace penstock;
using namespace penstock::test;
using namespace std::chrono_literals;

/// Lists and counts, over one job an hour: good, bad, good, a canceled good one, and a bad one that still waits.
class HistoryTest : public QObject {
    Q_OBJECT

    std::shared_ptr<SetClock> m_clock;
    std::unique_ptr<TestEngine> m_test;
    Time m_start;
    Version m_good;
    std::vector<JobId> m_jobs;

    QString numbersOf(const JobFilter& filter, const JobOrder& order = {}, const Page& page = {})
    {
        QString numbers;
        qint64 position = page.offset;
        for (const Job& job : Jobs(*m_test).list(filter, page, order)) {
            const bool isPlaced = Jobs(*m_test).position(job.id, filter, order) == position++;
            numbers += isPlaced ? QString::number(std::ranges::find(m_jobs, job.id) - m_jobs.begin()) : "?";
        }
        return numbers;
    }

private slots:
    void initTestCase()
    {
        m_clock = std::make_shared<SetClock>("2026-03-04T10:00:00Z");
        m_test = std::make_unique<TestEngine>(m_clock);
        m_start = m_clock->now();
        m_good = m_test->prepare("name: good\nsteps: [{name: S, log: fine}]");
        const Version bad = m_test->prepare("name: bad\nsteps: [{name: S, fail: broken}]");
        for (const Version& version : {m_good, bad, m_good}) {
            m_jobs.push_back(m_test->run(version).id);
            m_clock->advance(1h);
        }
        m_jobs.push_back(Versions(*m_test).activate(m_good.id));
        Jobs(*m_test).cancel(m_jobs.back());
        m_jobs.push_back(Versions(*m_test).activate(bad.id));
    }

    void jobsAreFilteredSortedAndPaged()
    {
        QCOMPARE(numbersOf({}), "43210");
        QCOMPARE(numbersOf({}, {}, {1, 2}), "32");
        QCOMPARE(numbersOf({}, {JobOrder::By::Pipeline, false}), "14023");
        QCOMPARE(numbersOf({}, {JobOrder::By::State, true}), "41203");
        QCOMPARE(numbersOf({}, {JobOrder::By::Duration, true}), "21043");
        QCOMPARE(numbersOf({.state = JobState::Completed}), "20");
        QCOMPARE(numbersOf({.pipeline = m_good.pipeline}), "320");
        QCOMPARE(numbersOf({.project = ProjectId("other")}), "");
        QCOMPARE(numbersOf({.type = JobType::Spark}), "");
        QVERIFY(!Jobs(*m_test).position(m_jobs[1], {.version = m_good.id}));
    }

    void unfinishedJobsFallInEveryOpenPeriod()
    {
        QCOMPARE(numbersOf({.since = m_start + 2h}), "432");
        QCOMPARE(numbersOf({.since = m_start + 100h}), "4");
        QCOMPARE(numbersOf({.since = m_start + 1h, .until = m_start + 3h}), "21");
        QCOMPARE(Jobs(*m_test).count({.since = m_start + 2h}), 3);
    }

    void bucketsAddUpToTheTotals()
    {
        const JobStatistics statistics = Dashboard(*m_test).statistics(
            {.state = JobState::Failed, .since = m_start + 30min}, {m_start, m_start + 2h, m_start + 3h});
        const std::vector<StateCounts> buckets{{{0, 0, 0, 1, 0}}, {{0, 0, 1, 0, 0}}, {{1, 0, 0, 0, 1}}};
        QCOMPARE(statistics.buckets, buckets);
        QCOMPARE(statistics.totals, (StateCounts{{1, 0, 1, 1, 1}}));
        QCOMPARE(statistics.latestFailed, m_start + 1h);
        QCOMPARE(statistics.oldestWait, "Waiting for an engine");
    }

    void thePipelineThatRanLastComesFirst()
    {
        const auto overviews = Dashboard(*m_test).pipelines({}, {});
        QCOMPARE(Dashboard(*m_test).pipelineCount({}), 2);
        QCOMPARE(overviews.at(0).pipeline.name, "bad");
        QCOMPARE(overviews.at(0).currentVersion->state, VersionState::Scheduled);
        QCOMPARE(overviews.at(1).lastJobs.size(), 3);
    }
};

PENSTOCK_TEST(HistoryTest)
#include "HistoryTest.moc"
