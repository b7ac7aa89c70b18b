#include "engine/control/Jobs.h"
#include "engine/control/Versions.h"
#include "models/JobRows.h"
#include "models/RowsModel.h"
#include "tests/support/TestEngine.h"

#include <QAbstractItemModelTester>
#include <QSignalSpy>

#include <random>

using namespace penstock;
using namespace penstock::test;

class TableModelsTest : public QObject {
    Q_OBJECT

    /// The numbers from `newest` down to 1, as a history grows at its top.
    struct Countdown {
        std::atomic<qint64> newest = 0;
        std::atomic<qint64> rowsRead = 0;

        RowSource source()
        {
            return {[this](const Engine&) { return newest.load(); },
                    [this](const Engine&, const Page& page) {
                        std::vector<TableRow> rows;
                        for (qint64 number = newest - page.offset; number > 0 && std::ssize(rows) < page.limit;
                             --number)
                            rows.push_back({QString::number(number), {{QString::number(number)}}});
                        rowsRead += std::ssize(rows);
                        return rows;
                    },
                    [this](const Engine&, const QString& key) {
                        return key.toInt() > newest ? std::nullopt : std::optional<qint64>(newest - key.toInt());
                    }};
        }
    };

    static bool refreshes(PagedModel& model) { return QSignalSpy(&model, &PagedModel::refreshed).wait(30'000); }

    static std::vector<TableRow> rowsOf(const RowsModel& model, const QModelIndex& parent = {})
    {
        std::vector<TableRow> rows;
        for (int row = 0; row < model.rowCount(parent); ++row) {
            const QModelIndex index = model.index(row, 0, parent);
            rows.push_back({index.data(KeyRole).toString(), {{index.data().toString()}}, rowsOf(model, index)});
        }
        return rows;
    }

    static std::vector<TableRow> randomRows(std::mt19937& random, int depth)
    {
        std::vector<TableRow> rows;
        for (const char key : std::string("abcdef")) {
            if (random() % 3 > 0)
                rows.push_back({QChar(key),
                                {{QString::number(random() % 3)}},
                                depth > 0 ? randomRows(random, depth - 1) : std::vector<TableRow>()});
        }
        std::ranges::shuffle(rows, random);
        return rows;
    }

private slots:
    void aTreeTakesAnyNewRowsAndKeepsIndexesOnTheirKeys()
    {
        RowsModel model({{"Name"}}, nullptr);
        const QAbstractItemModelTester tester(&model);
        std::mt19937 random(1);
        for (int round = 0; round < 40; ++round) {
            const QPersistentModelIndex held = model.index(0, 0);
            const QString key = held.data(KeyRole).toString();
            const std::vector<TableRow> rows = randomRows(random, 1);
            model.setRows(rows);
            QVERIFY(rowsOf(model) == rows);
            QCOMPARE(held.data(KeyRole).toString(), std::ranges::count(rows, key, &TableRow::key) ? key : QString());
        }
    }

    void aMillionRowsAreReadOnlyWhereTheyAreLookedAt()
    {
        const TestEngine test;
        Countdown history{1'000'000};
        Backend backend(test.engine);
        PagedModel model(backend, {{"Number"}}, nullptr);
        model.setSource(history.source());
        QVERIFY(refreshes(model));
        QCOMPARE(model.rowCount(), 1'000'000);
        QTRY_COMPARE(model.index(999'999, 0).data().toString(), "1");
        QCOMPARE(history.rowsRead.load(), 2 * PagedModel::pageSize);

        for (int page = 1; page <= PagedModel::maxPages; ++page)
            QVERIFY(QTest::qWaitFor([&] { return model.index(page * 1000, 0).data().isValid(); }));
        QVERIFY2(!model.index(999'999, 0).data().isValid(), "The oldest page is let go.");
    }

    void anIndexFollowsItsRowAsTheListGrowsAndShrinks()
    {
        const TestEngine test;
        Countdown history{500};
        Backend backend(test.engine);
        PagedModel model(backend, {{"Number"}}, nullptr);
        const QAbstractItemModelTester tester(&model);
        model.setSource(history.source());
        QVERIFY(refreshes(model));
        const QPersistentModelIndex held = model.index(250, 0);
        QTRY_COMPARE(held.data().toString(), "250");
        for (const int newest : {900, 901, 300}) {
            history.newest = newest;
            model.refresh();
            QVERIFY(refreshes(model));
            QCOMPARE(model.rowCount(), newest);
            QCOMPARE(held.row(), newest - 250);
            QCOMPARE(held.data().toString(), "250");
        }
        history.newest = 100;
        model.refresh();
        QVERIFY(refreshes(model));
        QVERIFY(!held.isValid());
    }

    void jobsAndPipelinesFollowTheWorkspace()
    {
        TestEngine test;
        const Version version = test.prepare("name: bad\nsteps: [{name: S, fail: broken}]");
        Backend backend(test.engine);
        PagedModel jobs(backend, jobColumns(), nullptr);
        PagedModel pipelines(backend, overviewColumns(), nullptr);
        const QAbstractItemModelTester jobsTester(&jobs);
        const QAbstractItemModelTester pipelinesTester(&pipelines);
        jobs.setSource(jobSource({}));
        pipelines.setSource(overviewSource({}));
        for (PagedModel* model : {&jobs, &pipelines})
            connect(&backend, &Backend::changed, model, &PagedModel::refresh);
        QTRY_COMPARE(pipelines.index(0, 2).data().toString(), "None yet");

        const JobId failed = test.run(version).id;
        QTRY_COMPARE(jobs.index(0, 6).data().toString(), "S: broken");
        Versions(test).trigger(version.id);
        QTRY_COMPARE(jobs.index(0, 0).data().toString(), "Submitted");
        QTRY_COMPARE(pipelines.index(0, 2).data().toString(), "2 jobs, 1 failed");
        Jobs(test).remove(failed);
        QTRY_COMPARE(jobs.rowCount(), 1);
    }

    void onlyTheLatestQuestionIsAnswered()
    {
        const TestEngine test;
        Backend backend(test.engine);
        Request request(backend);
        QStringList answers;
        const auto note = [&](const QString& answer) { answers << answer; };
        request.run([](const Engine&) { return QString("stale"); }, note);
        request.run([](const Engine&) -> QString { throw Refused("Not now."); }, note, note);
        QTRY_COMPARE(answers, QStringList{"Not now."});
    }
};

PENSTOCK_TEST(TableModelsTest)
#include "TableModelsTest.moc"
