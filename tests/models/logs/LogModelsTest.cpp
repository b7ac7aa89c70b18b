#include "engine/logging/JobLog.h"
#include "models/logs/LogLevelsModel.h"
#include "models/logs/LogModel.h"
#include "tests/support/TestEngine.h"

#include <QAbstractItemModelTester>
#include <QSignalSpy>

using namespace penstock;

class LogModelsTest : public QObject {
    Q_OBJECT

    struct Fixture {
        explicit Fixture(const LogLimits& limits = {})
            : log(test.engine.workspace().logFile(job), {}, limits)
        {
        }

        void write(int from, int to)
        {
            for (int number = from; number < to; ++number)
                log.logger("flow").log(LogLevel::Warn, "#{}.", number);
        }

        /// Fetches it if need be, so it is for QTRY_COMPARE.
        QString message(int row)
        {
            model.fetch(row, row);
            return model.index(row).data().toString().section('\t', 1);
        }

        test::TestEngine test;
        JobId job = JobId::generate();
        JobLog log;
        Backend backend{test.engine};
        LogModel model{backend};
        QAbstractItemModelTester tester{&model};
    };

private slots:
    void theEndComesFirstAndOlderRowsGoAboveIt()
    {
        Fixture it;
        it.write(0, 20000);
        QString firstSeen;
        connect(&it.model, &LogModel::countingProgressed, this, [&] {
            if (it.model.rowCount() > 0 && !it.model.isComplete())
                firstSeen = it.message(it.model.rowCount() - 1);
        });
        it.model.show(it.job, {});
        QTRY_VERIFY(it.model.isComplete());
        QCOMPARE(firstSeen, "#19999.");
        QCOMPARE(it.model.rowCount(), 20000);
        QVERIFY(!it.model.line(0));
        for (const int row : {0, 7777, 14000, 19999})
            QTRY_COMPARE(it.message(row), phrase("#{}.", row));
    }

    void aFilterHoldsForLinesThatComeLater()
    {
        Fixture it;
        it.model.show(it.job, {.text = "77."});
        QTRY_VERIFY(it.model.isComplete());
        for (const int hundreds : {1, 2, 3}) {
            it.write(hundreds * 100, hundreds * 100 + 100);
            it.model.refresh();
        }
        QTRY_COMPARE(it.model.rowCount(), 3);
        QCOMPARE(it.message(0) + it.message(1) + it.message(2), "#177.#277.#377.");
    }

    void locatesAndCopiesRowsThatWereNeverFetched()
    {
        Fixture it;
        it.write(10000, 30000);
        QSignalSpy located(&it.model, &LogModel::located);
        it.model.show(it.job, {.text = "0."});
        it.model.locate(1001 * 44); // Each line has 44 bytes.
        QTRY_COMPARE(located.size(), 1);
        QCOMPARE(located[0][0], 101);

        QString text;
        it.model.text(101, 1500, [&](const QString& copied) { text = copied; });
        QTRY_COMPARE(text.count('\n'), 1400);
        QVERIFY(text.section('\n', 0, 0).endsWith("#11010.") && text.endsWith("#25000.\n"));
    }

    void linesThatTheSizeLimitTakesGo()
    {
        Fixture it({10 * 44, 5 * 44});
        it.write(10000, 10020);
        it.model.show(it.job, {});
        QTRY_COMPARE(it.model.rowCount(), 20);
        it.write(10020, 10031);
        it.model.refresh();
        QTRY_COMPARE(it.model.rowCount(), 17);
        VERIFY_CONTAINS(it.message(10), "size limit");
        QCOMPARE(it.message(16), "#10030.");
    }

    void editsStayOnTopOfWhatOthersSave()
    {
        LogLevelsModel model;
        const QAbstractItemModelTester tester(&model);
        const auto shown = [&](int row) {
            return phrase("{} {} {}", model.index(row, 0).data().toString().trimmed(),
                          model.index(row, 1).data().toString(), model.index(row, 2).data().toString());
        };
        model.setClasses({"flow", "flow.Step"});
        model.setLevel("flow", LogLevel::Debug);
        model.setSaved({LogLevel::Error, {{"flow", LogLevel::Info}, {"flaw", LogLevel::Info}}});
        QCOMPARE(shown(0), "Root Error Error");
        QCOMPARE(shown(1), "flow Debug Debug");
        QCOMPARE(shown(2), "Step Inherit Debug");
        QCOMPARE(shown(3), "flaw ⚠ Info Info");

        model.setLevel("flaw", std::nullopt);
        QCOMPARE(model.rowCount(), 3);
        model.setLevel("flow", LogLevel::Info);
        QVERIFY(model.edits() == (LevelChanges{{"flaw", std::nullopt}}));
    }
};

PENSTOCK_TEST(LogModelsTest)
#include "LogModelsTest.moc"
