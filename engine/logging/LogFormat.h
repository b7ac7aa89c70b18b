#pragma once

#include "engine/core/LogLevel.h"
#include "engine/core/Time.h"

#include <string>

namespace penstock {

/// What one line of a log says.
struct LogEntry {
    std::optional<Time> time; ///< Missing from a line that a power loss cut short; all of that is the message.
    LogLevel level = LogLevel::Info;
    QString logger;
    QString message;
};

} // namespace penstock

/// One entry is one line of UTF-8: `2026-03-04T14:00:12.104Z WARN  LOGGER<tab>MESSAGE`.
namespace penstock::logformat {

constexpr size_t levelColumn = 25;
constexpr size_t loggerColumn = 31;
constexpr qsizetype maxMessageLength = 32'000;

/// Whether a character could end a line, drive a terminal or reorder the text around it.
bool isControl(QChar letter);

/// With `\\`, `\n`, `\r`, `\t` and `\uXXXX` for backslashes and control characters.
std::string escaped(const QString& text);
QString unescaped(std::string_view bytes);

/// A line from its level on, without the line end. A message that is too long is cut, and says so.
std::string afterTime(LogLevel level, const QString& logger, const QString& message);

LogLevel levelOf(std::string_view line);
LogEntry parse(std::string_view line);

} // namespace penstock::logformat
