#include "engine/core/Retention.h"

#include "engine/core/Text.h"

namespace penstock {

std::optional<Duration> parseRetentionPeriod(const QString& text)
{
    if (text.trimmed().compare("forever", Qt::CaseInsensitive) == 0)
        return std::nullopt;
    return parseDuration(text);
}

QString retentionPeriodText(std::optional<Duration> period)
{
    using namespace std::chrono_literals;
    if (!period)
        return "forever";
    for (const auto& [unit, name] : {std::pair<Duration, char>{24h, 'd'}, {1h, 'h'}, {1min, 'm'}, {1s, 's'}}) {
        if (*period % unit == 0ms)
            return phrase("{}{}", *period / unit, name);
    }
    return phrase("{}ms", period->count());
}

} // namespace penstock
