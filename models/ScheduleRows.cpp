#include "models/ScheduleRows.h"

#include "engine/core/Timetable.h"
#include "models/Wording.h"

using namespace std::chrono_literals;

namespace penstock {
namespace {

TableCell nextTickCell(Time tick, Time now)
{
    const auto wait = std::chrono::ceil<std::chrono::minutes>(tick - now);
    if (wait <= 0min)
        return {"due now", exactTimeText(tick)};
    return {comingTimeText(tick, now) + (wait < 100min ? phrase(", in {} min", wait.count()) : QString()),
            exactTimeText(tick)};
}

TableCell onChangeCell(const Version& version)
{
    const auto& inputs = version.catalogs.inputs;
    return {phrase("when {} changes", inputs.size() == 1 ? inputs.begin()->second.resource() : "an input")};
}

} // namespace

QString comingTimeText(Time time, Time now)
{
    const QDateTime local = toLocal(time);
    const qint64 days = toLocal(now).daysTo(local);
    if (days == 0 || days == 1)
        return (days == 1 ? "tomorrow " : "") + local.toString("HH:mm");
    return local.toString(local.date().year() == toLocal(now).date().year() ? "ddd d MMM HH:mm" : "d MMM yyyy HH:mm");
}

QString tickText(Time time, const QString& timezone)
{
    const QDateTime here = toLocal(time);
    const QDateTime there = here.toTimeZone(zoneNamed(timezone));
    const QString text = there.toString("ddd d MMM yyyy HH:mm t");
    return there.offsetFromUtc() == here.offsetFromUtc() ? text : phrase("{} ({} here)", text, here.toString("HH:mm"));
}

QString catchUpText(CatchUp rule)
{
    static constexpr std::array texts{"Skip them", "Run the latest one", "Run all of them, oldest first"};
    return texts.at(static_cast<size_t>(rule));
}

TableCell nextRunCell(const Version& version, Time now)
{
    const Activation& activation = version.activation;
    const bool isRunning = version.state == VersionState::Running;
    if (activation.pausedAt)
        return {isRunning ? "pauses after this job" : "paused", exactTimeText(*activation.pausedAt), Tone::Warning};
    if (isRunning)
        return {"running now"};
    if (activation.nextTick)
        return nextTickCell(*activation.nextTick, now);
    if (activation.schedule)
        return onChangeCell(version);
    if (version.state == VersionState::Scheduled)
        return {"waiting to start"};
    return {.text = "on demand", .tone = Tone::Muted};
}

TableColumns skippedColumns()
{
    return {{"From"}, {"To"}, {"Times"}, {"Skipped because"}};
}

std::vector<TableRow> skippedRows(const std::vector<SkippedTicks>& skipped, Time now)
{
    std::vector<TableRow> rows;
    for (const SkippedTicks& ticks : skipped) {
        rows.push_back({isoText(ticks.first) + word(ticks.reason),
                        {timeCell(ticks.first, now),
                         timeCell(ticks.last, now),
                         {grouped(ticks.count)},
                         {skipReasonInWords(ticks.reason)}}});
    }
    return rows;
}

} // namespace penstock
