#pragma once

#include "engine/core/Time.h"

#include <optional>

namespace penstock {

/// How long things are kept. Nothing stands for ever.
struct Retention {
    std::optional<Duration> jobs = std::chrono::days(365); ///< From their end; also alerts and skipped ticks.
    std::optional<Duration> logs = std::chrono::days(30); ///< From their job's end.
    std::optional<Duration> catalogVersions; ///< From when the next version was made.

    bool operator==(const Retention&) const = default;
};

/// Reads "forever", or a period as `parseDuration` does. Throws Invalid.
std::optional<Duration> parseRetentionPeriod(const QString& text);
/// "30d" or "forever": what `parseRetentionPeriod` reads.
QString retentionPeriodText(std::optional<Duration> period);

} // namespace penstock
