#pragma once

#include "engine/core/LogLevel.h"
#include "engine/logging/LogFiles.h"

#include <atomic>
#include <memory>
#include <thread>

namespace penstock {

class JobLog;

/// Writes one class's lines to a job's log. For any thread.
class Logger {
public:
    Logger(JobLog& log, QString name, LogLevel level);

    LogLevel level() const { return m_level.load(std::memory_order_relaxed); }

    /// The message is only put together if its level is kept.
    template <typename... Args>
    void log(LogLevel lineLevel, fmt::format_string<Args...> pattern, Args&&... args)
    {
        if (lineLevel < level())
            countLineBelowLevel();
        else
            force(lineLevel, phrase(pattern, std::forward<Args>(args)...));
    }

    /// Writes whatever the logger's level.
    void force(LogLevel lineLevel, const QString& message);
    /// Writes a line that `log` has passed over, which then no longer counts as below its level.
    void keepAfterAll(LogLevel lineLevel, const QString& message);

private:
    friend class JobLog;

    /// Most of a logger's lines come from the thread that made it, which is spared the cost of a locked addition.
    void countLineBelowLevel()
    {
        if (std::this_thread::get_id() == m_maker)
            m_belowFromMaker.store(m_belowFromMaker.load(std::memory_order_relaxed) + 1, std::memory_order_relaxed);
        else
            m_linesBelowLevel.fetch_add(1, std::memory_order_relaxed);
    }

    JobLog& m_log;
    QString m_name;
    std::atomic<LogLevel> m_level;
    std::thread::id m_maker = std::this_thread::get_id();
    std::atomic<qint64> m_belowFromMaker = 0;
    std::atomic<qint64> m_linesBelowLevel = 0; ///< All the others.
};

/// One job's log file, and its loggers with their levels. For any thread.
class JobLog {
public:
    /// Adds to the file, which is created with the first line that is kept. A failure to write throws nothing.
    JobLog(const QString& file, const LogLevels& levels, const LogLimits& limits = {});
    /// Every line is in the file once this returns.
    ~JobLog();
    Q_DISABLE_COPY_MOVE(JobLog)

    /// Lives as long as the log.
    Logger& logger(const QString& name);
    /// Takes effect at once, for every logger.
    void setLevels(const LogLevels& levels);
    qint64 linesBelowLevel() const;

    /// From now on, no line shows this text.
    void hide(const QString& secret);
    /// The text without what `hide` was given, for messages that are kept elsewhere.
    QString masked(const QString& text) const;

private:
    friend class Logger;
    struct State;
    std::unique_ptr<State> m_state;
};

/// Removes all of one log's files, if there are any.
void removeJobLog(const QString& file);

} // namespace penstock
