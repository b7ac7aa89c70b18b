#include "engine/core/Time.h"

#include "engine/core/Error.h"

#include <QRegularExpression>

using namespace std::chrono_literals;

namespace penstock {

QDateTime toLocal(Time time)
{
    return QDateTime::fromMSecsSinceEpoch(time.time_since_epoch().count());
}

Time toTime(const QDateTime& dateTime)
{
    return Time(Duration(dateTime.toMSecsSinceEpoch()));
}

QString isoText(Time time)
{
    return toLocal(time).toUTC().toString(Qt::ISODateWithMs);
}

QString durationText(Duration duration)
{
    if (duration < 1s)
        return phrase("{} ms", duration.count());
    if (duration < 1min)
        return phrase("{}.{} s", duration / 1s, duration % 1s / 100ms);
    if (duration < 1h)
        return phrase("{} min {} s", duration / 1min, duration % 1min / 1s);
    return phrase("{} h {} min", duration / 1h, duration % 1h / 1min);
}

Duration parseDuration(const QString& text)
{
    static const QRegularExpression part(R"(\G\s*([0-9]{1,7})\s*(ms|s|min|m|h|d))");
    static const std::map<QString, Duration> units{{"ms", 1ms},   {"s", 1s}, {"m", 1min},
                                                   {"min", 1min}, {"h", 1h}, {"d", 24h}};
    const QString trimmed = text.trimmed();
    Duration total{};
    qsizetype read = 0;
    for (const auto& match : part.globalMatch(trimmed)) {
        total += match.captured(1).toLongLong() * units.at(match.captured(2));
        read = match.capturedEnd();
    }
    if (read == 0 || read != trimmed.size())
        throw Invalid(phrase("\"{}\" is not a length of time. Write it like 30s, 5m, 24h or 7d.", text));
    return total;
}

} // namespace penstock
