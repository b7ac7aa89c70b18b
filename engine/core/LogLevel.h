#pragma once

#include "engine/core/Words.h"

#include <map>

namespace penstock {

enum class LogLevel { Debug, Info, Warn, Error };

template <>
struct Words<LogLevel> {
    static constexpr auto noun = "log level";
    static constexpr std::array all{"debug", "info", "warn", "error"};
};

/// The levels that are set for a version. A logger with none inherits along the dots, up to the root.
struct LogLevels {
    LogLevel root = LogLevel::Warn;
    std::map<QString, LogLevel> loggers;

    bool operator==(const LogLevels&) const = default;
};

} // namespace penstock
