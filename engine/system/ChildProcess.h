#pragma once

#include "engine/system/Descriptor.h"

#include <QStringList>

#include <functional>
#include <map>
#include <optional>
#include <stop_token>

namespace penstock {

struct Command {
    QStringList arguments; ///< The first is the program: a name to find on the PATH, or a path from `folder`.
    QString folder;
    /// Changes to this process's environment; no value removes the variable.
    std::map<QString, std::optional<QString>> environment;
};

struct OutputLine {
    /// The rest of a longer line is dropped.
    static constexpr qsizetype maxBytes = 16 << 10;

    QString text;
    bool isError = false; ///< Whether it came from standard error.
    qint64 droppedBytes = 0;
};

struct ProcessEnd {
    enum class Kind { Exited, Signaled, NotStarted };

    Kind kind = Kind::Exited;
    int code = 0; ///< The exit status, the signal or the `errno`.

    bool operator==(const ProcessEnd&) const = default;
};

/// A user's program, run with no shell, no terminal and empty input. It and all that it starts end when this goes, and
/// when this process ends, however that comes about.
class ChildProcess {
public:
    /// Throws Failed if the system has no room for another process.
    explicit ChildProcess(const Command& command);
    ~ChildProcess();
    Q_DISABLE_COPY_MOVE(ChildProcess)

    /// Passes on lines as they come, until the program has ended and whatever it left running is ended too. A stop
    /// request ends the program, and Canceled is thrown.
    ProcessEnd wait(const std::function<void(OutputLine)>& onLine, const std::stop_token& stop);

private:
    void endCommand() const;

    Descriptor m_output;
    Descriptor m_errors;
    Descriptor m_socket;
    pid_t m_supervisor = -1;
};

} // namespace penstock
