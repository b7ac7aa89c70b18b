#pragma once

#include "engine/core/LogLevel.h"

#include <functional>
#include <string>

namespace penstock {

/// Which entries of a log. By default, all.
struct LogFilter {
    LogLevel level = LogLevel::Debug; ///< And above.
    QString logger; ///< And those below it.
    QString text; ///< In the level, logger or message. The case of the letters A to Z does not matter.

    bool operator==(const LogFilter&) const = default;
};

/// Applies a filter to lines as they are in the file, without decoding them.
class LineMatcher {
public:
    explicit LineMatcher(const LogFilter& filter);

    /// Shows `visit` each match among whole lines, without its line end, until it returns false; then so does this.
    bool forEach(std::string_view lines, const std::function<bool(std::string_view)>& visit) const;

private:
    size_t findText(std::string_view lines, size_t from) const;
    bool hasLevelAndLogger(std::string_view line) const;

    LogLevel m_level;
    std::string m_logger;
    std::string m_text; ///< In lower case.
};

} // namespace penstock
