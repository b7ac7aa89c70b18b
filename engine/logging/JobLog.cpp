#include "engine/logging/JobLog.h"

#include "engine/logging/EngineLoggers.h"
#include "engine/logging/Levels.h"
#include "engine/logging/LogFormat.h"
#include "engine/secrets/SecretMask.h"

#include <QDir>
#include <spdlog/logger.h>
#include <spdlog/pattern_formatter.h>
#include <spdlog/sinks/base_sink.h>

#include <mutex>

namespace penstock {
namespace {

/// Takes spdlog's lines to a log's files, and owns up to those that could not be written once it can write again.
class LogFileSink : public spdlog::sinks::base_sink<std::mutex> {
public:
    LogFileSink(const QString& file, const LogLimits& limits)
        : base_sink(
            std::make_unique<spdlog::pattern_formatter>("%Y-%m-%dT%H:%M:%S.%eZ %v", spdlog::pattern_time_type::utc))
        , m_appender(file, limits)
    {
    }

private:
    void sink_it_(const spdlog::details::log_msg& entry) override
    {
        try {
            if (m_lost > 0) {
                const std::string notice = logformat::afterTime(
                    LogLevel::Warn, loggers::job, phrase("The log lacks {} here. {}", counted(m_lost, "line"), m_why));
                append({entry.time, {}, {}, spdlog::level::warn, notice});
                m_lost = 0;
            }
            append(entry);
        } catch (const Failed& failure) {
            ++m_lost;
            m_why = failure.message();
        }
    }

    void flush_() override {}

    void append(const spdlog::details::log_msg& entry)
    {
        spdlog::memory_buf_t line;
        formatter_->format(entry, line);
        m_appender.append({line.data(), line.size()});
    }

    LogAppender m_appender;
    qint64 m_lost = 0;
    QString m_why;
};

} // namespace

struct JobLog::State {
    State(const QString& file, LogLevels initialLevels, const LogLimits& limits)
        : writer("job", std::make_shared<LogFileSink>(file, limits))
        , levels(std::move(initialLevels))
    {
    }

    spdlog::logger writer; ///< Keeps all that it is given: levels are the loggers' business.
    std::mutex mutex; ///< For the members below.
    LogLevels levels;
    std::map<QString, Logger> loggers;
    SecretMask mask;
};

Logger::Logger(JobLog& log, QString name, LogLevel level)
    : m_log(log)
    , m_name(std::move(name))
    , m_level(level)
{
}

void Logger::force(LogLevel lineLevel, const QString& message)
{
    m_log.m_state->writer.info(logformat::afterTime(lineLevel, m_name, m_log.masked(message)));
}

void Logger::keepAfterAll(LogLevel lineLevel, const QString& message)
{
    m_linesBelowLevel.fetch_sub(1, std::memory_order_relaxed);
    force(lineLevel, message);
}

JobLog::JobLog(const QString& file, const LogLevels& levels, const LogLimits& limits)
    : m_state(std::make_unique<State>(file, levels, limits))
{
}

JobLog::~JobLog() = default;

Logger& JobLog::logger(const QString& name)
{
    const std::lock_guard lock(m_state->mutex);
    return m_state->loggers.try_emplace(name, *this, name, levelInEffect(m_state->levels, name)).first->second;
}

void JobLog::setLevels(const LogLevels& levels)
{
    const std::lock_guard lock(m_state->mutex);
    if (levels == m_state->levels)
        return;
    m_state->levels = levels;
    for (auto& [name, logger] : m_state->loggers)
        logger.m_level.store(levelInEffect(levels, name), std::memory_order_relaxed);
}

qint64 JobLog::linesBelowLevel() const
{
    const std::lock_guard lock(m_state->mutex);
    qint64 lines = 0;
    for (const auto& [name, logger] : m_state->loggers)
        lines += logger.m_belowFromMaker + logger.m_linesBelowLevel;
    return lines;
}

void JobLog::hide(const QString& secret)
{
    const std::lock_guard lock(m_state->mutex);
    m_state->mask.add(secret);
}

QString JobLog::masked(const QString& text) const
{
    std::unique_lock lock(m_state->mutex);
    const SecretMask mask = m_state->mask;
    lock.unlock();
    return mask.apply(text);
}

void removeJobLog(const QString& file)
{
    QDir(logPartsFolder(file)).removeRecursively();
    QFile::remove(file);
}

} // namespace penstock
