#include "engine/logging/Levels.h"
#include "engine/logging/Log4jProperties.h"
#include "tests/support/Test.h"

using namespace penstock;
using enum LogLevel;

class LevelsTest : public QObject {
    Q_OBJECT

private slots:
    void levelsAreInheritedAlongTheDots()
    {
        const LogLevels levels{LogLevel::Error, {{"a", Info}, {"a.b.c", Debug}}};
        QCOMPARE(levelInEffect(levels, "a.b"), Info);
        QCOMPARE(levelInEffect(levels, "a.b.c.d"), Debug);
        QCOMPARE(levelInEffect(levels, "a.b.cd"), Info);
        QCOMPARE(levelInEffect(levels, "ab"), LogLevel::Error);
        QCOMPARE(levelInEffect({}, "a"), Warn);
    }

    void theTreeShowsWhatIsSetInEffectAndUnmatched()
    {
        const LogLevels levels{Warn, {{"sales", Debug}, {"sale.Parser", Info}, {"Load", Info}, {"x", LogLevel::Error}}};
        QStringList rows;
        for (const LoggerStatus& row : loggerTree(levels, {"sales", "sales.Parser", "sales.Load", "x.engine"})) {
            rows << phrase("{}|{}|{}|{}|{}", row.depth, row.label, row.set ? word(*row.set) : "", word(row.inEffect),
                           row.matchesClass ? "" : row.nearestClass.value_or("?"));
        }
        QCOMPARE(rows,
                 QStringList({"0||warn|warn|", "1|sales|debug|debug|", "2|Parser||debug|", "2|Load||debug|",
                              "1|Load|info|info|sales.Load", "1|sale.Parser|info|info|sales.Parser", "1|x|error|error|",
                              "2|engine||error|"}));
    }

    void wrongLoggerNamesAreRefused()
    {
        checkLoggerName("org.example.Outer$Inner");
        VERIFY_THROWS(Invalid, "empty", checkLoggerName(""));
        VERIFY_THROWS(Invalid, "both sides", checkLoggerName("a..b"));
        VERIFY_THROWS(Invalid, "both sides", checkLoggerName("a."));
        VERIFY_THROWS(Invalid, "line break", checkLoggerName("a\nb"));
    }

    void readsLog4j1()
    {
        const QString text = "! log4j.logger.no=INFO\nmine=INFO,console\nlog4j.rootLogger=${mine}\n"
                             "log4j.appender.console.Threshold=nonsense\n log4j.logger.a.B : TRACE, file\n"
                             "log4j.category.c \\\n   fatal\nlog4j.logger.d=INHERITED\nlog4j.logger.e=, file\n";
        QCOMPARE(parseLog4jProperties(text, "f"), (LogLevels{Info, {{"a.B", Debug}, {"c", LogLevel::Error}}}));
    }

    void readsLog4j2()
    {
        const QString text = "status = trace\nrootLogger.level = ${sys:level:-error}\nlogger.one.level = debug\n"
                             "logger.one.name = a.B\nlogger.one.additivity = false\nlogger.two = OFF, file\n"
                             "logger.two.name = c\nrootLogger.appenderRef.stdout.ref = console\n";
        QCOMPARE(parseLog4jProperties(text, "f"),
                 (LogLevels{LogLevel::Error, {{"a.B", Debug}, {"c", LogLevel::Error}}}));
    }

    void aWrongLog4jFileIsRefusedWithItsLine()
    {
        VERIFY_THROWS(Invalid, "f, line 2: \"LOUD\" is not a log level",
                      parseLog4jProperties("\nlog4j.rootLogger=LOUD", "f"));
        VERIFY_THROWS(Invalid, "line 1: This logger has no name", parseLog4jProperties("logger.a.level=info", "f"));
        VERIFY_THROWS(Invalid, "sets no level", parseLog4jProperties("name: purchases", "f"));
    }
};

PENSTOCK_TEST(LevelsTest)
#include "LevelsTest.moc"
