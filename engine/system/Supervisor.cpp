#include "engine/system/Supervisor.h"

#include "engine/system/SupervisorProtocol.h"

#include <QDataStream>
#include <QDeadlineTimer>
#include <QDir>
#include <QFile>

#include <csignal>
#include <optional>

#include <fcntl.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

namespace penstock {
namespace {

using supervision::ownerSocket;

/// How long processes get to end by themselves before they are killed.
constexpr std::chrono::milliseconds gracePeriod(250);

void sendReport(const supervision::Report& report)
{
    ::send(ownerSocket, &report, sizeof report, MSG_NOSIGNAL);
}

/// Reads the command from standard input and replaces this process with it. Returns only if that fails.
void becomeCommand()
{
    QFile request;
    request.open(STDIN_FILENO, QIODevice::ReadOnly);
    QByteArray folder;
    QByteArrayList arguments;
    QByteArrayList environment;
    QDataStream stream(&request);
    stream >> folder >> arguments >> environment;

    std::vector<char*> argv;
    for (QByteArray& argument : arguments)
        argv.push_back(argument.data());
    argv.push_back(nullptr);
    for (QByteArray& setting : environment)
        ::putenv(setting.data());

    sigset_t none;
    ::sigemptyset(&none);
    ::sigprocmask(SIG_SETMASK, &none, nullptr);
    if (::dup2(::open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO) == 0 && ::chdir(folder) == 0)
        ::execvp(argv.front(), argv.data());
}

std::vector<pid_t> ownChildren()
{
    std::vector<pid_t> children;
    for (const QString& entry : QDir("/proc").entryList({"[0-9]*"}, QDir::Dirs, QDir::Unsorted)) {
        // Only a child can be waited for, and WNOWAIT leaves it as it is.
        siginfo_t info{};
        if (::waitid(P_PID, entry.toUInt(), &info, WEXITED | WNOHANG | WNOWAIT) == 0)
            children.push_back(entry.toInt());
    }
    return children;
}

/// Runs the command as a subreaper: whatever the command orphans, daemons included, becomes a child of this process.
class Supervisor {
public:
    supervision::Report run()
    {
        ::prctl(PR_SET_NAME, "supervisor");
        ::prctl(PR_SET_CHILD_SUBREAPER, 1);
        ::fcntl(ownerSocket, F_SETFD, FD_CLOEXEC);
        if (!catchSignals() || !startCommand())
            return {.startError = errno};

        if (!awaitCommand())
            ::kill(-m_command, SIGTERM);
        const QDeadlineTimer deadline(gracePeriod);
        while (reap() && !deadline.hasExpired())
            awaitSignal(static_cast<int>(deadline.remainingTime()));
        // Each round orphans the next generation. A process of another user cannot be killed, and is left.
        while (reap() && killChildren())
            awaitSignal(static_cast<int>(gracePeriod.count()));
        return {.waitStatus = m_status.value_or(W_EXITCODE(0, SIGKILL))};
    }

private:
    bool catchSignals()
    {
        sigset_t caught;
        ::sigemptyset(&caught);
        for (const int number : {SIGCHLD, SIGTERM, SIGINT, SIGHUP})
            ::sigaddset(&caught, number);
        ::sigprocmask(SIG_BLOCK, &caught, nullptr);
        m_signals = ::signalfd(-1, &caught, SFD_CLOEXEC | SFD_NONBLOCK);
        return m_signals >= 0;
    }

    bool startCommand()
    {
        m_command = ::fork();
        if (m_command < 0)
            return false;
        // On both sides, so that the group is there whichever runs first.
        ::setpgid(m_command, m_command);
        if (m_command == 0) {
            ::prctl(PR_SET_PDEATHSIG, SIGKILL);
            becomeCommand();
            sendReport({.startError = errno});
            ::_exit(EXIT_FAILURE);
        }
        return true;
    }

    /// False if the owner went, or this process was told to end, while the command ran.
    bool awaitCommand()
    {
        while (!m_status) {
            std::array watched{pollfd{ownerSocket, POLLIN, 0}, pollfd{m_signals, POLLIN, 0}};
            TEMP_FAILURE_RETRY(::poll(watched.data(), watched.size(), -1));
            if (watched.front().revents != 0 || awaitSignal(0) != SIGCHLD)
                return false;
            reap();
        }
        return true;
    }

    int awaitSignal(int milliseconds) const
    {
        pollfd watched{m_signals, POLLIN, 0};
        ::poll(&watched, 1, milliseconds);
        signalfd_siginfo info{};
        return ::read(m_signals, &info, sizeof info) > 0 ? static_cast<int>(info.ssi_signo) : 0;
    }

    /// Collects the children that have ended, and says whether any are left.
    bool reap()
    {
        int status = 0;
        pid_t ended = 0;
        while ((ended = ::waitpid(-1, &status, WNOHANG)) > 0) {
            if (ended == m_command)
                m_status = status;
        }
        return ended == 0;
    }

    static bool killChildren()
    {
        bool killedAny = false;
        for (const pid_t child : ownChildren()) {
            const pid_t group = ::getpgid(child);
            killedAny |= ::kill(group > 1 && group != ::getpgrp() ? -group : child, SIGKILL) == 0;
        }
        return killedAny;
    }

    int m_signals = -1;
    pid_t m_command = -1;
    std::optional<int> m_status;
};

} // namespace

void superviseIfAsked(int argc, char** argv)
{
    if (argc != 2 || qstrcmp(argv[1], supervision::firstArgument) != 0)
        return;
    // Only ChildProcess hands over the socket; typed by a user, the argument is an unknown option like any other.
    if (::fcntl(ownerSocket, F_GETFD) < 0)
        return;
    sendReport(Supervisor().run());
    ::_exit(EXIT_SUCCESS);
}

} // namespace penstock
