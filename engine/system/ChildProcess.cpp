#include "engine/system/ChildProcess.h"

#include "engine/core/Error.h"
#include "engine/system/Files.h"
#include "engine/system/SupervisorProtocol.h"

#include <QDataStream>
#include <QFile>
#include <QScopeGuard>

#include <csignal>

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>

namespace penstock {
namespace {

void requireToStart(bool succeeded)
{
    if (!succeeded)
        throwSystemError("start", "a process");
}

/// Gives the reading end to `ours`, and returns the writing end.
Descriptor openPipe(Descriptor& ours)
{
    std::array<int, 2> ends{};
    requireToStart(::pipe2(ends.data(), O_CLOEXEC) == 0);
    ours = Descriptor(ends[0]);
    return Descriptor(ends[1]);
}

Descriptor openSocketPair(Descriptor& ours)
{
    std::array<int, 2> ends{};
    requireToStart(::socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) == 0);
    ours = Descriptor(ends[0]);
    return Descriptor(ends[1]);
}

Descriptor requestFile(const Command& command)
{
    QByteArrayList arguments;
    for (const QString& argument : command.arguments)
        arguments << argument.toUtf8();
    QByteArrayList environment;
    for (const auto& [name, value] : command.environment)
        environment << (value ? name + '=' + *value : name).toUtf8();
    QByteArray request;
    QDataStream stream(&request, QIODevice::WriteOnly);
    stream << QFile::encodeName(command.folder) << arguments << environment;

    Descriptor file(::memfd_create("command", MFD_CLOEXEC));
    requireToStart(file && ::pwrite(file.get(), request.constData(), request.size(), 0) == request.size());
    return file;
}

/// Each pair is a descriptor of ours and the number that it gets in the supervisor, which inherits no other.
pid_t spawnSupervisor(std::initializer_list<std::pair<int, int>> descriptors)
{
    posix_spawn_file_actions_t actions;
    posix_spawnattr_t attributes;
    ::posix_spawn_file_actions_init(&actions);
    ::posix_spawnattr_init(&attributes);
    const auto cleanUp = qScopeGuard([&] {
        ::posix_spawn_file_actions_destroy(&actions);
        ::posix_spawnattr_destroy(&attributes);
    });
    for (const auto& [ours, theirs] : descriptors)
        ::posix_spawn_file_actions_adddup2(&actions, ours, theirs);
    ::posix_spawn_file_actions_addclosefrom_np(&actions, supervision::ownerSocket + 1);

    // In a session of its own, the command does not hear Ctrl-C at the owner's terminal.
    ::posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID | POSIX_SPAWN_SETSIGDEF);
    sigset_t all;
    ::sigfillset(&all);
    ::posix_spawnattr_setsigdefault(&attributes, &all);

    QByteArray name = "supervisor";
    QByteArray argument = supervision::firstArgument;
    const std::array<char*, 3> argv{name.data(), argument.data(), nullptr};
    pid_t supervisor = -1;
    errno = ::posix_spawn(&supervisor, "/proc/self/exe", &actions, &attributes, argv.data(), environ);
    requireToStart(errno == 0);
    return supervisor;
}

/// Turns what comes through one pipe into lines of bounded length.
class PipeLines {
public:
    PipeLines(const Descriptor& pipe, bool isError, const std::function<void(OutputLine)>& onLine)
        : m_pipe(pipe.get())
        , m_isError(isError)
        , m_onLine(onLine)
    {
    }

    /// Takes what is in the pipe now, without waiting; false if that was nothing.
    bool readAvailable()
    {
        int available = 0;
        if (::ioctl(m_pipe, FIONREAD, &available) != 0 || available == 0)
            return false;
        QByteArray bytes(available, Qt::Uninitialized);
        bytes.truncate(TEMP_FAILURE_RETRY(::read(m_pipe, bytes.data(), bytes.size())));
        for (const char byte : std::as_const(bytes))
            take(byte);
        return true;
    }

    void finish()
    {
        readAvailable();
        if (!m_line.isEmpty())
            passOn();
    }

private:
    /// Progress bars end their lines with a carriage return alone.
    void take(char byte)
    {
        const bool followsReturn = std::exchange(m_lastByte, byte) == '\r';
        if (byte == '\n' || byte == '\r') {
            if (!m_line.isEmpty() || (byte == '\n' && !followsReturn))
                passOn();
        } else if (m_line.size() < OutputLine::maxBytes) {
            m_line += byte;
        } else {
            ++m_droppedBytes;
        }
    }

    void passOn()
    {
        m_onLine({QString::fromUtf8(std::exchange(m_line, {})), m_isError, std::exchange(m_droppedBytes, 0)});
    }

    int m_pipe;
    bool m_isError;
    const std::function<void(OutputLine)>& m_onLine;
    QByteArray m_line;
    qint64 m_droppedBytes = 0;
    char m_lastByte = 0;
};

} // namespace

ChildProcess::ChildProcess(const Command& command)
{
    // Opened in the order in which they are handed over, so that none is overwritten before its turn.
    const Descriptor request = requestFile(command);
    const Descriptor output = openPipe(m_output);
    const Descriptor errors = openPipe(m_errors);
    const Descriptor socket = openSocketPair(m_socket);
    m_supervisor = spawnSupervisor({{request.get(), STDIN_FILENO},
                                    {output.get(), STDOUT_FILENO},
                                    {errors.get(), STDERR_FILENO},
                                    {socket.get(), supervision::ownerSocket}});
}

ChildProcess::~ChildProcess()
{
    endCommand();
    TEMP_FAILURE_RETRY(::waitpid(m_supervisor, nullptr, 0));
}

void ChildProcess::endCommand() const
{
    ::shutdown(m_socket.get(), SHUT_WR);
}

ProcessEnd ChildProcess::wait(const std::function<void(OutputLine)>& onLine, const std::stop_token& stop)
{
    const std::stop_callback onStop(stop, [this] { endCommand(); });
    std::array pipes{PipeLines(m_output, false, onLine), PipeLines(m_errors, true, onLine)};
    std::array watched{pollfd{m_output.get(), POLLIN, 0}, pollfd{m_errors.get(), POLLIN, 0},
                       pollfd{m_socket.get(), POLLIN, 0}};
    while (watched.back().revents == 0) {
        if (TEMP_FAILURE_RETRY(::poll(watched.data(), watched.size(), -1)) < 0)
            throwSystemError("wait for", "a process");
        for (size_t index = 0; index < pipes.size(); ++index) {
            if (watched[index].revents != 0 && !pipes[index].readAvailable())
                watched[index].fd = -1;
        }
    }
    for (PipeLines& pipe : pipes)
        pipe.finish();
    if (stop.stop_requested())
        throw Canceled();

    supervision::Report report;
    if (TEMP_FAILURE_RETRY(::recv(m_socket.get(), &report, sizeof report, MSG_WAITALL)) != sizeof report)
        throw Failed("The process that watched over the command was killed.");
    if (report.startError != 0)
        return {ProcessEnd::Kind::NotStarted, report.startError};
    if (WIFSIGNALED(report.waitStatus))
        return {ProcessEnd::Kind::Signaled, WTERMSIG(report.waitStatus)};
    return {ProcessEnd::Kind::Exited, WEXITSTATUS(report.waitStatus)};
}

} // namespace penstock
