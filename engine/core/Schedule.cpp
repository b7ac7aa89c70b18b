#include "engine/core/Schedule.h"

#include "engine/core/Timetable.h"

namespace penstock {

Schedule checkedSchedule(Schedule schedule)
{
    if (schedule.cron.isEmpty() && schedule.onChange)
        return {.onChange = true};
    schedule.cron = schedule.cron.simplified();
    schedule.timezone = QString::fromUtf8(zoneNamed(schedule.timezone).id());
    Timetable(schedule).after(Clock().now());
    return schedule;
}

QString scheduleInWords(const std::optional<Schedule>& schedule)
{
    if (!schedule)
        return "On demand";
    if (schedule->cron.isEmpty())
        return "When an input changes";
    return phrase("{} ({}){}", Cron(schedule->cron).inWords(), schedule->timezone,
                  schedule->onChange ? ", if an input has changed" : "");
}

QString skipReasonInWords(SkipReason reason)
{
    constexpr std::array words{"no engine was running", "a job had not ended yet", "the version was paused",
                               "no input had changed"};
    return words.at(static_cast<size_t>(reason));
}

} // namespace penstock
