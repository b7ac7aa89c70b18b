#include "engine/system/ChildProcess.h"
#include "tests/support/Test.h"

#include <csignal>

#include <fcntl.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <thread>

using namespace penstock;

class ChildProcessTest : public QObject {
    Q_OBJECT

    using Kind = ProcessEnd::Kind;

    /// Prints the IDs of a child, of a daemon and of itself, none of which heeds SIGTERM.
    static constexpr auto stubbornFamily = "trap '' TERM; sleep 100 & echo $!; "
                                           "(setsid sleep 100 >/dev/null 2>&1 & echo $!); echo $$; ";

    struct Outcome {
        ProcessEnd end;
        QStringList output;
        QStringList errors;
    };

    static Command shell(const QString& script, const QString& folder = QDir::tempPath())
    {
        return {{"sh", "-c", script}, folder};
    }

    static Outcome run(const Command& command)
    {
        Outcome outcome;
        outcome.end = ChildProcess(command).wait(
            [&](const OutputLine& line) { (line.isError ? outcome.errors : outcome.output) << line.text; }, {});
        return outcome;
    }

    static bool areGone(const QStringList& ids)
    {
        return std::ranges::none_of(ids, [](const QString& id) { return QFileInfo::exists("/proc/" + id); });
    }

    static QStringList linesOf(const QString& path)
    {
        QFile file(path);
        return file.open(QIODevice::ReadOnly) ? QString(file.readAll()).split('\n', Qt::SkipEmptyParts) : QStringList();
    }

    /// A process that leads its group, as a terminal's foreground job does. It runs the command, outlives SIGINT and
    /// exits with the command's code.
    static pid_t startOwner(const Command& command)
    {
        const pid_t owner = ::fork();
        if (owner != 0)
            return owner;
        ::setsid();
        struct sigaction survive {};
        survive.sa_handler = [](int) {};
        ::sigaction(SIGINT, &survive, nullptr);
        ::_exit(run(command).end.code);
    }

private slots:
    void givesBothStreamsAndTheExitStatus()
    {
        const Outcome outcome = run(shell("printf 'a\\r\\n\\n10%%\\r20%%\\rlast'; echo größe >&2; exit 3"));
        QCOMPARE(outcome.output, (QStringList{"a", "", "10%", "20%", "last"}));
        QCOMPARE(outcome.errors, QStringList{"größe"});
        QCOMPARE(outcome.end, (ProcessEnd{Kind::Exited, 3}));
    }

    void tellsSignalsAndFailuresToStart()
    {
        QCOMPARE(run(shell("kill -KILL $$")).end, (ProcessEnd{Kind::Signaled, SIGKILL}));
        QCOMPARE(run(shell("kill -TERM 0")).end, (ProcessEnd{Kind::Signaled, SIGTERM}));
        const test::Folder folder;
        folder.write("plain", "text");
        QCOMPARE(run({{"./absent"}, folder.path()}).end, (ProcessEnd{Kind::NotStarted, ENOENT}));
        QCOMPARE(run({{"./plain"}, folder.path()}).end, (ProcessEnd{Kind::NotStarted, EACCES}));
    }

    void argumentsMeetNoShell()
    {
        const QStringList arguments{"$HOME; echo", "*", "", "a b"};
        QCOMPARE(run({QStringList{"printf", "%s\\n"} + arguments, "/"}).output, arguments);
    }

    void changesToTheEnvironmentReachOnlyTheCommand()
    {
        qputenv("KEPT_BY_TEST", "kept");
        qputenv("REMOVED_BY_TEST", "there");
        Command command = shell("echo $KEPT_BY_TEST $ADDED ${REMOVED_BY_TEST-gone}; "
                                "cat /proc/$PPID/cmdline /proc/$PPID/environ | grep -ac hush=hush");
        command.environment = {{"ADDED", "hush=hush"}, {"REMOVED_BY_TEST", std::nullopt}};
        QCOMPARE(run(command).output, (QStringList{"kept hush=hush gone", "0"}));
    }

    void inputIsEmptyAndNoDescriptorLeaks()
    {
        const Descriptor inheritable(::fcntl(STDOUT_FILENO, F_DUPFD, 20));
        QCOMPARE(run(shell("wc -c; ls /proc/$$/fd; true")).output, (QStringList{"0", "0", "1", "2"}));
    }

    void signalsThatTheOwnerIgnoresWorkInTheCommand()
    {
        const auto before = std::signal(SIGPIPE, SIG_IGN);
        const ProcessEnd end = run(shell("kill -PIPE $$")).end;
        std::signal(SIGPIPE, before);
        QCOMPARE(end, (ProcessEnd{Kind::Signaled, SIGPIPE}));
    }

    void longLinesAreCut()
    {
        std::vector<OutputLine> lines;
        ChildProcess(shell("head -c 300000 /dev/zero | tr '\\0' x; echo; echo next"))
            .wait([&](const OutputLine& line) { lines.push_back(line); }, {});
        QCOMPARE(lines.size(), 2U);
        QCOMPARE(lines[0].text, QString(OutputLine::maxBytes, 'x'));
        QCOMPARE(lines[0].droppedBytes, 300000 - OutputLine::maxBytes);
        QCOMPARE(lines[1].text, "next");
    }

    void whatACommandLeavesRunningIsEnded()
    {
        const Outcome outcome = run(shell(stubbornFamily));
        QCOMPARE(outcome.end, ProcessEnd{});
        QCOMPARE(outcome.output.size(), 3);
        QVERIFY(areGone(outcome.output));
    }

    void stoppingEndsEveryDescendant()
    {
        std::stop_source stop;
        QStringList ids;
        ChildProcess process(shell(stubbornFamily + QString("wait")));
        const auto onLine = [&](const OutputLine& line) {
            if ((ids << line.text).size() == 3)
                stop.request_stop();
        };
        VERIFY_THROWS(Canceled, "Canceled", process.wait(onLine, stop.get_token()));
        QVERIFY(areGone(ids));
    }

    void stoppingWorksAmidEndlessOutput()
    {
        std::stop_source stop;
        VERIFY_THROWS(
            Canceled, "Canceled",
            ChildProcess({{"yes"}, "/"}).wait([&](const OutputLine&) { stop.request_stop(); }, stop.get_token()));
    }

    void aCommandOutlivesTheThreadThatStartedIt()
    {
        std::optional<ChildProcess> process;
        std::jthread([&] { process.emplace(shell("exit 5")); }).join();
        QCOMPARE(process->wait([](const OutputLine&) {}, {}), (ProcessEnd{Kind::Exited, 5}));
    }

    void killingTheOwnerEndsEveryDescendant()
    {
        const test::Folder folder;
        const pid_t owner = startOwner(shell(phrase("exec >ids; {} wait", stubbornFamily), folder.path()));
        QVERIFY(owner > 0);
        QTRY_COMPARE(linesOf(folder.filePath("ids")).size(), 3);
        const QStringList ids = linesOf(folder.filePath("ids"));
        ::kill(owner, SIGKILL);
        ::waitpid(owner, nullptr, 0);
        QTRY_VERIFY(areGone(ids));
    }

    void controlCReachesOnlyTheOwner()
    {
        const test::Folder folder;
        const QByteArray gate = QFile::encodeName(folder.filePath("gate"));
        QCOMPARE(::mkfifo(gate, 0600), 0);
        const pid_t owner = startOwner(shell("read line <gate; exit 7", folder.path()));
        QVERIFY(owner > 0);
        {
            const Descriptor opensOnceTheCommandReads(::open(gate, O_WRONLY));
            ::kill(-owner, SIGINT);
        }
        int status = 0;
        ::waitpid(owner, &status, 0);
        QCOMPARE(status, W_EXITCODE(7, 0));
    }
};

PENSTOCK_TEST(ChildProcessTest)
#include "ChildProcessTest.moc"
