#include "engine/catalog/CatalogStorage.h"
#include "engine/control/Alerts.h"
#include "engine/control/JobLifecycle.h"
#include "engine/control/Jobs.h"
#include "engine/control/Recovery.h"
#include "engine/control/RunningJob.h"
#include "engine/control/Schedules.h"
#include "engine/system/Wakeup.h"
#include "tests/support/ClockedEngine.h"

#include <rapidcheck.h>

using namespace penstock;
using namespace penstock::test;

namespace {

enum class Act {
    Activate,
    Schedule,
    Deactivate,
    Cancel,
    Pause,
    Resume,
    Upgrade,
    Trigger,
    Backfill,
    Retry,
    CancelJob,
    Wait,
    Claim,
    Finish,
    Crash
};

/// Few enough that the same moves meet often, and weighted towards those that get jobs done.
constexpr std::array acts{Act::Activate,  Act::Schedule, Act::Schedule, Act::Deactivate, Act::Cancel,   Act::Pause,
                          Act::Resume,    Act::Resume,   Act::Upgrade,  Act::Trigger,    Act::Backfill, Act::Retry,
                          Act::CancelJob, Act::Wait,     Act::Wait,     Act::Wait,       Act::Claim,    Act::Claim,
                          Act::Claim,     Act::Finish,   Act::Finish,   Act::Crash};

/// One pipeline with a version that appends to two layers, one that may be tried twice, and one that fails between
/// them. The test plays the process that owns the jobs, so that anything can happen between a claim and its end.
class World {
public:
    World()
    {
        const auto append = [](const QByteArray& layer) {
            return "- {name: " + layer + ", sql: select 1 as n, output: {layer: " + layer + ", mode: append}}\n";
        };
        m_versions = {m_test.prepare("name: p\nsteps:\n" + append("a") + append("b")),
                      m_test.prepare("name: p\nretries: 1\nretryDelay: 0s\nsteps:\n" + append("b") + append("a")),
                      m_test.prepare("name: p\nsteps:\n" + append("a") + "- {name: F, fail: no}\n" + append("b"))};
    }

    void act(Act what, size_t choice)
    {
        try {
            perform(what, choice);
        } catch (const Refused&) {
            // The rules must hold after a refusal too.
        }
        m_test.fire();
    }

    void checkRules()
    {
        const std::vector<Version> versions = Versions(m_test).list(m_versions[0].pipeline);
        const std::vector<Job> jobs = allJobs();
        const auto count = [&](auto matches) { return std::ranges::count_if(jobs, matches); };
        RC_ASSERT(std::ranges::count(versions, VersionState::Ready, &Version::state) >= 2);
        RC_ASSERT(count([](const Job& job) { return job.state == JobState::Running; }) == (m_claimed ? 1 : 0));

        std::set<Time> ticks;
        for (const Job& job : jobs) {
            const Version& version = *std::ranges::find(versions, job.version, &Version::id);
            RC_ASSERT((job.state != JobState::Submitted || !job.activity.isEmpty()));
            RC_ASSERT((isFinished(job.state) || job.cancelRequested || version.state != VersionState::Ready));
            RC_ASSERT((!job.cancelRequested || job.state == JobState::Canceled || job.state == JobState::Running));
            RC_ASSERT((job.state != JobState::Completed || !job.tick.previous || ticks.insert(job.tick.time).second));
            RC_ASSERT((job.attempts == 0 || m_ranOn.try_emplace(job.id, job.version).first->second == job.version));
        }
        for (const Version& version : versions) {
            const auto isLive = [&](const Job& job) { return job.version == version.id && !isFinished(job.state); };
            RC_ASSERT((version.state != VersionState::Ready || !version.activation.schedule));
            RC_ASSERT((version.state != VersionState::Running || count(isLive) > 0));
            RC_ASSERT((version.state == VersionState::Ready || version.activation.schedule || count(isLive) > 0));
        }

        const Context context = m_test;
        const CatalogSnapshot output =
            CatalogStorage(context.store, context.clock).pinNewest(m_versions[0].catalogs.output);
        const auto completed = count([](const Job& job) { return job.state == JobState::Completed; });
        RC_ASSERT(output.version == completed);
        for (const Layer& layer : output.layers)
            RC_ASSERT(layer.content.rows() == completed);
        RC_ASSERT(Alerts(m_test).count({}) == count([](const Job& job) { return job.state == JobState::Failed; }));
    }

private:
    std::vector<Job> allJobs() { return Jobs(m_test).list({}, {0, 10'000}); }

    void perform(Act what, size_t choice)
    {
        using std::chrono::hours;
        Versions versions(m_test);
        const VersionId chosen = m_versions[choice % 3].id;
        VersionId active = chosen;
        for (const Version& version : versions.list(m_versions[0].pipeline))
            active = version.state == VersionState::Ready ? active : version.id;
        const std::vector<Job> jobs = allJobs();
        const Time now = m_test.engine.clock().now();
        switch (what) {
        case Act::Activate:
            return void(versions.activate(chosen));
        case Act::Schedule:
            return versions.activate(chosen, Schedule{"@hourly", "UTC", CatchUp(choice / 3 % 3)});
        case Act::Deactivate:
            return versions.deactivate(active);
        case Act::Cancel:
            return versions.cancel(active);
        case Act::Pause:
            return versions.pause(active);
        case Act::Resume:
            return versions.resume(active);
        case Act::Upgrade:
            return chosen == active ? void() : versions.upgrade(active, chosen);
        case Act::Trigger:
            return void(versions.trigger(chosen));
        case Act::Backfill:
            return void(Schedules(m_test).backfill(active, {now - hours(2), now + hours(2)}));
        case Act::Retry:
            return jobs.empty() ? void() : void(Jobs(m_test).retry(jobs[choice % jobs.size()].id, {choice > 4}));
        case Act::CancelJob:
            return jobs.empty() ? void() : Jobs(m_test).cancel(jobs[choice % jobs.size()].id);
        case Act::Wait:
            return m_test.pass(std::chrono::minutes(25) * (choice + 1));
        case Act::Claim:
            return claim();
        case Act::Finish:
            return finish();
        case Act::Crash:
            return crash();
        }
    }

    void claim()
    {
        auto transaction = Context(m_test).store.write();
        const auto next = JobRepository(transaction).nextOf(m_versions[0].pipeline);
        if (m_claimed || !next)
            return;
        m_ownerLock = FileLock::take(ownerLockFile(m_test.engine.workspace(), m_owner));
        JobLifecycle(transaction, m_test.engine.clock().now()).start(*next, m_owner);
        transaction.commit();
        m_claimed = next;
    }

    void finish()
    {
        claim();
        if (!m_claimed)
            return;
        Wakeup ended;
        const RunningJob running(m_test, *m_claimed, {}, qint64(1) << 30, std::nullopt, [&] { ended.ring(); });
        ended.wait({});
        m_claimed.reset();
        m_ownerLock.reset();
    }

    void crash()
    {
        m_claimed.reset();
        m_ownerLock.reset();
        recoverInterruptedJobs(m_test);
    }

    ClockedEngine m_test;
    std::vector<Version> m_versions;
    const OwnerId m_owner{"test"};
    std::optional<FileLock> m_ownerLock;
    std::optional<LiveJob> m_claimed;
    std::map<JobId, VersionId> m_ranOn;
};

} // namespace

/// The rules that must hold, after each of a random series of operations.
class RandomOperationsTest : public QObject {
    Q_OBJECT

private slots:
    void theRulesHoldWhateverHappens()
    {
        const auto move = rc::gen::pair(rc::gen::resize(100, rc::gen::inRange<size_t>(0, acts.size())),
                                        rc::gen::resize(100, rc::gen::inRange<size_t>(0, 9)));
        QVERIFY(rc::check([&] {
            const auto moves = *rc::gen::container<std::vector<std::pair<size_t, size_t>>>(50, move);
            World world;
            for (const auto& [act, choice] : moves) {
                world.act(acts[act], choice);
                world.checkRules();
            }
        }));
    }
};

PENSTOCK_TEST(RandomOperationsTest)
#include "RandomOperationsTest.moc"
