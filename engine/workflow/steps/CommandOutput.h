#pragma once

#include "engine/logging/JobLog.h"
#include "engine/system/ChildProcess.h"

#include <deque>

namespace penstock {

/// Logs what a command prints, and remembers its last lines in case it fails.
class CommandOutput {
public:
    static constexpr size_t rememberedLines = 1000;

    /// `longestSecret` is the length of the longest that the command was given.
    CommandOutput(const JobLog& jobLog, Logger& log, qsizetype longestSecret);

    void add(OutputLine line);
    /// Writes those of the last lines that the logger's level kept out.
    void logHeldBackLines();
    /// The last few lines of each stream, to end a message with; nothing if there were none.
    QString ending() const;

private:
    struct Line {
        QString text;
        LogLevel level;
        bool isLogged;
    };

    const JobLog& m_jobLog;
    Logger& m_log;
    qsizetype m_longestSecret;
    std::deque<Line> m_lines;
};

} // namespace penstock
