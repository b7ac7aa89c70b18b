#pragma once

#include "engine/core/LogLevel.h"

#include <string>

/// One entry is one line of UTF-8: `2026-03-04T14:00:12.104Z WARN  LOGGER<tab>MESSAGE`.
namespace penstock::logformat {

constexpr size_t levelColumn = 25;
constexpr size_t loggerColumn = 31;
/// In the order of LogLevel. Each has a first letter of its own.
constexpr std::array<std::string_view, 4> levelTags{"DEBUG", "INFO ", "WARN ", "ERROR"};
constexpr qsizetype maxMessageLength = 32'000;

/// Whether a character could end a line, drive a terminal or reorder the text around it.
bool isControl(QChar letter);

/// With `\\`, `\n`, `\r`, `\t` and `\uXXXX` for backslashes and control characters.
std::string escaped(const QString& text);
QString unescaped(std::string_view bytes);

/// A line from its level on, without the line end. A message that is too long is cut, and says so.
std::string afterTime(LogLevel level, const QString& logger, const QString& message);

} // namespace penstock::logformat
