#include "engine/control/Catalogs.h"
#include "engine/control/Jobs.h"
#include "engine/control/Pipelines.h"
#include "engine/control/Projects.h"
#include "engine/control/Templates.h"
#include "engine/control/Versions.h"
#include "engine/control/Worker.h"
#include "engine/store/Store.h"
#include "engine/system/Machine.h"
#include "tests/support/TestEngine.h"

using namespace penstock;
using namespace penstock::test;

namespace {

const QByteArray quickWorkflow = "name: p\nsteps: [{name: S, sql: select 1 as n, output: o}]\n";

QByteArray endlessWorkflow(const QByteArray& name)
{
    return "name: " + name
        + "\nsteps:\n  - {name: First, sql: select 1 as n, output: o}\n"
          "  - {name: Endless, command: [sleep, infinity]}\n";
}

} // namespace

/// How versions and jobs move between states, and who runs them.
class LifecycleTest : public QObject {
    Q_OBJECT

private slots:
    void anActivatedVersionWaitsRunsAndIsReadyAgain()
    {
        TestEngine test;
        Versions versions(test);
        const Version version = test.prepare(quickWorkflow);
        const JobId job = versions.activate(version.id);
        QCOMPARE(versions.get(version.id).state, VersionState::Scheduled);
        QCOMPARE(Jobs(test).get(job).activity, "Waiting for an engine");
        VERIFY_THROWS(Refused, "is scheduled", versions.activate(version.id));
        VERIFY_THROWS(Refused, "Version 1 of this pipeline is scheduled",
                      versions.activate(test.prepare(quickWorkflow + "\n").id));

        const Worker worker(test, Worker::Role::Scheduler);
        QCOMPARE(endOf(test.await(job)), "completed");
        QCOMPARE(versions.get(version.id).state, VersionState::Ready);
        VERIFY_THROWS(Refused, "already ended", Jobs(test).cancel(job));
    }

    void deactivatingCancelsWaitingJobs()
    {
        TestEngine test;
        const Version version = test.prepare(quickWorkflow);
        const JobId first = Versions(test).activate(version.id);
        const JobId second = Versions(test).trigger(version.pipeline);
        QCOMPARE(Jobs(test).get(second).activity, "Waiting for the pipeline's earlier job");
        Versions(test).deactivate(version.id);
        QCOMPARE(Jobs(test).get(first).state, JobState::Canceled);
        QCOMPARE(Jobs(test).get(second).state, JobState::Canceled);
        QCOMPARE(Versions(test).get(version.id).state, VersionState::Ready);
    }

    void cancelStopsAJobAndPublishesNothing_data()
    {
        QTest::addColumn<QByteArray>("step");
        QTest::newRow("query") << QByteArray("sql: 'select sum(hash(range)) from range(1000000000000000)'");
        QTest::newRow("command") << QByteArray("command: [sleep, infinity]");
    }
    void cancelStopsAJobAndPublishesNothing()
    {
        QFETCH(QByteArray, step);
        TestEngine test;
        const Worker worker(test, Worker::Role::Scheduler);
        const Version version = test.prepare("name: p\nsteps:\n  - {name: First, sql: select 1 as n, output: o}\n"
                                             "  - {name: Endless, "
                                             + step + "}\n  - {name: Last, log: done}\n");
        const JobId job = Versions(test).activate(version.id);
        VERIFY_CONTAINS(test.awaitStep(job, "Endless").activity, "Endless");
        QCOMPARE(Versions(test).get(version.id).state, VersionState::Running);
        VERIFY_THROWS(Refused, "You can upgrade or cancel it", Versions(test).deactivate(version.id));
        const JobId queued = Versions(test).trigger(version.id);
        QCOMPARE(Jobs(test).get(queued).activity, "Waiting for the pipeline's running job");

        Versions(test).cancel(version.id);
        QCOMPARE(Versions(test).get(version.id).state, VersionState::Ready);
        const JobDetails canceled = test.await(job);
        QCOMPARE(endOf(canceled), "canceled");
        QCOMPARE(stepStates(canceled), "First completed, Endless canceled, Last skipped");
        QCOMPARE(Jobs(test).get(queued).state, JobState::Canceled);
        QCOMPARE(test.catalogVersion("p"), 0);
    }

    void jobsRunSideBySideUpToTheSlots()
    {
        TestEngine test;
        const Worker worker(test, Worker::Role::Scheduler);
        std::vector<JobId> running;
        for (int slot = 0; slot < machineCapacity().jobSlots; ++slot) {
            running.push_back(
                Versions(test).activate(test.prepare(endlessWorkflow("p" + QByteArray::number(slot))).id));
            QCOMPARE(test.await(running.back(), JobState::Running).state, JobState::Running);
        }
        const JobId waiting = Versions(test).activate(test.prepare(quickWorkflow).id);
        QCOMPARE(Jobs(test).get(waiting).activity, "Waiting for a free slot");
        Jobs(test).cancel(running.front());
        QCOMPARE(endOf(test.await(waiting)), "completed");
    }

    void jobsShareOneMemoryBudget()
    {
        constexpr qint64 gibibyte = 1 << 30;
        const Capacity capacity{4, 10 * gibibyte};
        const Demand large{PipelineId("a"), 6 * gibibyte};
        const Demand free{PipelineId("b"), {}};
        QCOMPARE(reasonToWait({PipelineId("c"), 5 * gibibyte}, {large}, capacity, {}), "Waiting for free memory");
        QVERIFY(!reasonToWait(free, {large}, capacity, {}));
        QVERIFY(!reasonToWait({PipelineId("c"), 50 * gibibyte}, {}, capacity, {}));
        QCOMPARE(memoryShare({large, free, free}, capacity), 2 * gibibyte);
    }

    void twoWorkersRunEachJobOnceAndOneTakesOver()
    {
        TestEngine test;
        const Version version =
            test.prepare("name: p\nsteps: [{name: S, sql: select 1 as n, output: {layer: o, mode: append}}]");
        const Engine other(test.engine.workspace().folder());
        std::optional<Worker> first(std::in_place, test, Worker::Role::Scheduler);
        Worker second(other, Worker::Role::Scheduler);
        QVERIFY(first->isScheduler() && !second.isScheduler());
        JobId job;
        for (int count = 0; count < 5; ++count)
            second.adopt(job = Versions(test).trigger(version.id));
        QCOMPARE(endOf(test.await(job)), "completed");
        first.reset();
        QCOMPARE(endOf(test.await(Versions(test).trigger(version.id))), "completed");
        QCOMPARE(test.query("p", "select count(*) from o"), "6");
    }

    void aForegroundJobRunsThoseAheadOfIt()
    {
        TestEngine test;
        const Version version = test.prepare(quickWorkflow);
        const JobId ahead = Versions(test).activate(version.id);
        QCOMPARE(test.run(version).outputVersion, 2);
        QCOMPARE(Jobs(test).get(ahead).outputVersion, 1);
    }

    void closingAWorkerCancelsItsJobs()
    {
        TestEngine test;
        std::optional<Worker> worker(std::in_place, test, Worker::Role::OwnJobs);
        const JobId job = worker->submit(test.prepare(endlessWorkflow("p")).id);
        test.awaitStep(job, "Endless");
        worker.reset();
        QCOMPARE(Jobs(test).get(job).state, JobState::Canceled);
        VERIFY_CONTAINS(test.logOf(job), "Penstock was closed");
    }

    void aVersionNeedsItsCatalogsAndParameters()
    {
        TestEngine test;
        test.files.write("package/t.csv", "a\n1\n");
        const Version good = test.prepare("name: p\nparameters: {n: 1}\ninputs: {src.t: {files: t.csv}}\n"
                                          "steps: [{name: S, sql: select $n from src.t}]");
        const auto create = [&](const CatalogBinding& catalogs, const RuntimeConfig& config = {}) {
            return Versions(test).create({"", good.pipeline, good.pipelineTemplate, catalogs, config});
        };
        const Hrn own = good.catalogs.output;
        VERIFY_THROWS(Invalid, "needs a catalog for its input src", create({{}, own}));
        VERIFY_THROWS(Invalid, "Did you mean src?", create({{{"scr", own}}, own}));
        VERIFY_THROWS(Invalid, "one", create(good.catalogs, {{"n", "one"}}));

        const ProjectId other = Projects(test).create(ProjectId("other"), "Other").id;
        const Hrn foreign = Catalogs(test).create(other, Hrn::forCatalog("foreign")).hrn;
        VERIFY_THROWS(NotFound, "link it", create({{{"src", foreign}}, own}));
        Projects(test).link(defaultProject(), foreign);
        VERIFY_THROWS(Refused, "can only read it", create({{{"src", own}}, foreign}));
        QCOMPARE(create({{{"src", foreign}}, own}).number, 2);
    }

    void whatIsInUseCannotBeDeleted()
    {
        TestEngine test;
        const Version version =
            test.prepare("name: p\nsteps: [{name: S, sql: select 1 as n, output: o}, {name: L, log: x, level: warn}]");
        const JobId done = test.run(version).id;
        const JobId waiting = Versions(test).activate(version.id);
        VERIFY_THROWS(Refused, "Cancel it first", Jobs(test).remove(waiting));
        VERIFY_THROWS(Refused, "Cancel it first", Versions(test).remove(version.id));
        VERIFY_THROWS(Refused, "Cancel it first", Pipelines(test).remove(version.pipeline));
        VERIFY_THROWS(Refused, "version 1 of p", Templates(test).remove(version.pipelineTemplate));
        VERIFY_THROWS(Refused, "p", Catalogs(test).remove(defaultProject(), version.catalogs.output));

        Jobs(test).cancel(waiting);
        Pipelines(test).remove(version.pipeline);
        Templates(test).remove(version.pipelineTemplate);
        QCOMPARE(Jobs(test).count({}), 0);
        QCOMPARE(test.logOf(done), "");
        QVERIFY(QDir(test.engine.workspace().packagesFolder()).isEmpty());
        QCOMPARE(test.query("p", "from o"), "1");
    }

    void thingsAreFoundByNameNumberOrPrefix()
    {
        TestEngine test;
        const Version version = test.prepare(quickWorkflow);
        const JobId job = Versions(test).activate(version.id);
        QCOMPARE(Pipelines(test).find({}, version.pipeline.brief()).name, "p");
        for (const QString& reference : {QString("1"), QString("v1"), version.id.brief()})
            QCOMPARE(Versions(test).find(version.pipeline, reference).id, version.id);
        VERIFY_THROWS(NotFound, "no version", Versions(test).find(version.pipeline, "2"));
        QCOMPARE(Jobs(test).find({}, job.brief()).id, job);
        QCOMPARE(Jobs(test).find({}, jobUrl(job)).id, job);
        VERIFY_THROWS(NotFound, "no job", Jobs(test).find(ProjectId("other"), job.text()));
        test.prepare(quickWorkflow + "\n");
        VERIFY_THROWS(Invalid, "more than one template", Templates(test).find({}, "p"));
    }

    void aWorkspaceIsPrivateAndCanBeMoved()
    {
        TestEngine test;
        const Version version = QuickStart(test).prepareExample(defaultProject(), "purchases");
        QCOMPARE(QFileInfo(test.engine.workspace().folder()).permissions() & (QFile::ReadGroup | QFile::ReadOther), 0);
        const QString moved = test.files.filePath("it's [moved]");
        QVERIFY(QDir().rename(test.engine.workspace().folder(), moved));
        const Engine engine(moved);
        Worker worker(engine, Worker::Role::OwnJobs);
        QCOMPARE(
            endOf(Jobs(engine).watch(worker.submit(version.id), [](const Job& job) { return isFinished(job.state); })),
            "completed");
    }

    void aNewerWorkspaceIsRefused()
    {
        const TestEngine test;
        auto transaction = Context(test).store.write();
        transaction.execute("pragma user_version = 9999");
        transaction.commit();
        VERIFY_THROWS(Refused, "newer Penstock", Engine{test.engine.workspace().folder()});
    }
};

PENSTOCK_TEST(LifecycleTest)
#include "LifecycleTest.moc"
