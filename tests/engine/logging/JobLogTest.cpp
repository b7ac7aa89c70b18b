#include "engine/logging/JobLog.h"
#include "engine/logging/LogReader.h"
#include "tests/support/Test.h"

#include <rapidcheck.h>

#include <thread>

using namespace penstock;
using enum LogLevel;

class JobLogTest : public QObject {
    Q_OBJECT

    std::unique_ptr<test::Folder> m_folder;
    QString m_file;

    QStringList messages(const LogFilter& filter = {}) const
    {
        QStringList found;
        LogReader(m_file).read({}, filter, [&](qint64, std::string_view line) {
            found << logformat::parse(line).message;
            return true;
        });
        return found;
    }

    static QByteArray content(const QString& path)
    {
        QFile file(path);
        return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
    }

    void writeNumbers(int from, int to, const LogLimits& limits = {})
    {
        JobLog log(m_file, {Info, {}}, limits);
        for (int number = from; number < to; ++number)
            log.logger("flow.Count").log(Info, "{}", number);
    }

private slots:
    void init()
    {
        m_folder = std::make_unique<test::Folder>();
        m_file = m_folder->filePath("job.log");
    }

    void aKeptLineCanBeReadAtOnce()
    {
        JobLog log(m_file, {});
        const Time before = Clock().now();
        log.logger("flow.Step").log(Warn, "{} rows", 5);
        const LogEntry entry = LogReader(m_file).last(1).at(0);
        QVERIFY(entry.time >= before && entry.time <= Clock().now());
        QCOMPARE(QString(content(m_file)), isoText(entry.time.value()) + " WARN  flow.Step\t5 rows\n");
    }

    void linesBelowTheirLevelAreOnlyCounted()
    {
        JobLog log(m_file, {});
        log.logger("a").log(Info, "one");
        log.logger("b").log(Debug, "two");
        QCOMPARE(log.linesBelowLevel(), 2);
        QVERIFY(!QFile::exists(m_file));
        QCOMPARE(messages(), QStringList());
    }

    void newLevelsReachLoggersThatAreInUse()
    {
        JobLog log(m_file, {});
        Logger& step = log.logger("flow.Step");
        step.log(Debug, "before");
        log.setLevels({LogLevel::Error, {{"flow", Debug}}});
        step.log(Debug, "after");
        log.logger("other").log(Warn, "quiet");
        log.logger("other").force(Info, "forced");
        QCOMPARE(messages(), QStringList({"after", "forced"}));
    }

    void aMessageCannotPassForAnotherEntry()
    {
        const QString message = "a\n2026-01-01T00:00:00.000Z ERROR x\tb\r\x1b[2J \\n \u2028\u009b\u202e é😀";
        JobLog(m_file, {}).logger("flow").force(Info, message);
        QCOMPARE(QString(content(m_file).sliced(36)),
                 "a\\n2026-01-01T00:00:00.000Z ERROR x\\tb\\r\\u001b[2J \\\\n \\u2028\\u009b\\u202e é😀\n");
        QCOMPARE(messages(), QStringList{message});
        QVERIFY(!LogReader(m_file).firstError());
    }

    void aVeryLongMessageIsCutAfterItIsMasked()
    {
        JobLog log(m_file, {});
        log.hide("hunter2");
        const QString filler(logformat::maxMessageLength - 3, '\x01');
        log.logger("flow").force(Info, filler + "hunter2 and so on");
        QCOMPARE(messages(), QStringList{filler + "*** [10 more characters left out]"});
    }

    void threadsDoNotMixTheirLines()
    {
        JobLog log(m_file, {});
        QStringList expected;
        for (int number = 0; number < 500; ++number)
            expected << QString::number(number);
        std::vector<std::jthread> threads;
        for (const char* name : {"a", "b", "c"}) {
            threads.emplace_back([&, name] {
                for (const QString& message : std::as_const(expected))
                    log.logger(name).force(Info, message);
            });
        }
        threads.clear();
        for (const char* name : {"a", "b", "c"})
            QCOMPARE(messages({Debug, name, {}}), expected);
    }

    void threadsThatShareALoggerLoseNoCount()
    {
        JobLog log(m_file, {});
        Logger& logger = log.logger("flow");
        const auto chatter = [&] {
            for (int line = 0; line < 100'000; ++line)
                logger.log(Debug, "{}", line);
        };
        {
            const std::jthread one(chatter), another(chatter);
            chatter();
        }
        QCOMPARE(log.linesBelowLevel(), 300'000);
    }

    void openingAgainAppendsAfterHalfALine()
    {
        m_folder->write("job.log", "2026-01-01T00:00:00.000Z INFO  a\twhole\n2026-01-");
        QCOMPARE(messages(), QStringList{"whole"});
        JobLog(m_file, {}).logger("a").log(LogLevel::Error, "interrupted");
        QCOMPARE(messages(), QStringList({"whole", "2026-01-", "interrupted"}));
    }

    void linesThatCannotBeWrittenAreOwnedUpTo()
    {
        m_file = m_folder->filePath("missing/job.log");
        JobLog log(m_file, {});
        log.logger("a").log(Warn, "one");
        log.logger("a").log(Warn, "two");
        QVERIFY(QDir(m_folder->path()).mkdir("missing"));
        log.logger("a").log(Warn, "three");
        QCOMPARE(messages().size(), 2);
        VERIFY_CONTAINS(messages()[0], "The log lacks 2 lines here. Cannot write");
        QCOMPARE(messages()[1], "three");
    }

    void theSizeLimitKeepsTheBeginningAndTheEnd()
    {
        // Each line has 47 bytes.
        const LogLimits limits{10 * 47, 5 * 47};
        writeNumbers(1000, 1020, limits);
        QCOMPARE(messages().size(), 20);
        writeNumbers(1020, 1102, limits);

        QStringList expected;
        for (int number = 1000; number < 1010; ++number)
            expected << QString::number(number);
        expected << "The log reached its size limit: 3.9 KiB of lines are left out here.";
        for (int number = 1095; number < 1102; ++number)
            expected << QString::number(number);
        QCOMPARE(messages(), expected);
        const LogReader reader(m_file);
        QCOMPARE(reader.bytesLeftOut(), 85 * 47);
        QCOMPARE(reader.last(9).front().message, "1009");
        QCOMPARE(reader.lineBefore(reader.end(), 50 * 47), 10 * 47);

        removeJobLog(m_file);
        QVERIFY(QDir(m_folder->path()).isEmpty());
    }

    void filtersByLevelLoggerAndText()
    {
        JobLog log(m_file, {Debug, {}});
        log.logger("flow").log(Debug, "Start");
        log.logger("flow.Step").log(Info, "C:\\data\nnext");
        log.logger("flow.Step.Part").log(Warn, "restart");
        log.logger("flow.Stepper").log(LogLevel::Error, "größe");
        QCOMPARE(messages({Warn, {}, {}}), QStringList({"restart", "größe"}));
        QCOMPARE(messages({Debug, "flow.Step", {}}), QStringList({"C:\\data\nnext", "restart"}));
        QCOMPARE(messages({Debug, {}, "START"}), QStringList({"Start", "restart"}));
        QCOMPARE(messages({Info, "flow", "start"}), QStringList{"restart"});
        QCOMPARE(messages({Debug, {}, ":\\data\nn"}), QStringList{"C:\\data\nnext"});
        QCOMPARE(messages({Debug, {}, "Größe"}), QStringList{"größe"});
        QCOMPARE(messages({Debug, {}, "20"}), QStringList());
    }

    void searchAgreesWithAPlainOne()
    {
        const auto text = rc::gen::container<std::string>(rc::gen::elementOf(std::string("aAb[{@`2")));
        QVERIFY(rc::check([&] {
            const std::string wanted = *rc::gen::resize(4, rc::gen::nonEmpty(text));
            std::string lines;
            std::vector<std::string> expected;
            for (const std::string& message : *rc::gen::container<std::vector<std::string>>(text)) {
                const std::string line = "2026-01-01T00:00:00.000Z INFO  x\t" + message;
                lines += line + '\n';
                if (QByteArray(message.c_str()).toLower().contains(QByteArray(wanted.c_str()).toLower()))
                    expected.push_back(line);
            }
            std::vector<std::string> found;
            LineMatcher({Debug, {}, wanted.c_str()}).forEach(lines, [&](std::string_view line) {
                found.emplace_back(line);
                return true;
            });
            RC_ASSERT(found == expected);
        }));
    }

    void aLogOfManyBlocksLosesNoLine()
    {
        writeNumbers(0, 20000);
        JobLog(m_file, {}).logger("flow").log(LogLevel::Error, "failed");
        const LogReader reader(m_file);

        int lines = 0;
        qint64 position = 0;
        for (const LogBlock& block : reader.index({}, {})) {
            QCOMPARE(block.range.begin, position);
            position = block.range.end;
            lines += block.lines;
        }
        QCOMPARE(lines, 20001);
        QCOMPARE(reader.firstError(), content(m_file).lastIndexOf('\n', -2) + 1);
        QCOMPARE(reader.last(12000).front().message, "8001");
        QCOMPARE(reader.last(5, {Debug, {}, "1234"}).front().message, "12345");
    }

    void savesAllOrNothing()
    {
        writeNumbers(0, 30);
        const LogReader reader(m_file);
        const QString copy = m_folder->filePath("copy.log");
        QCOMPARE(reader.save(copy, {Debug, {}, "7"}), 3);
        QCOMPARE(reader.save(copy, {}), 30);
        std::stop_source stop;
        stop.request_stop();
        VERIFY_THROWS(Canceled, "Canceled", reader.save(copy, {}, stop.get_token()));
        QCOMPARE(content(copy), content(m_file));
        VERIFY_THROWS(Failed, "Cannot write", reader.save(m_folder->filePath("missing/copy.log"), {}));
    }
};

PENSTOCK_TEST(JobLogTest)
#include "JobLogTest.moc"
