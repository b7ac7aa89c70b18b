#pragma once

#include "engine/core/Time.h"
#include "engine/core/Words.h"

#include <map>

namespace penstock {

/// What becomes of ticks that could not run when they were due.
enum class CatchUp { None, Latest, All };
enum class SkipReason { Missed, Overlap, Paused, Unchanged };
enum class Processing { Reprocess, Changes, NoChanges };

template <>
struct Words<CatchUp> {
    static constexpr auto noun = "catch-up rule";
    static constexpr std::array all{"none", "latest", "all"};
};
template <>
struct Words<SkipReason> {
    static constexpr auto noun = "reason to skip";
    static constexpr std::array all{"missed", "overlap", "paused", "unchanged"};
};
template <>
struct Words<Processing> {
    static constexpr auto noun = "processing type";
    static constexpr std::array all{"reprocess", "changes", "no_changes"};
};

/// When an active version runs: at the ticks of `cron`, when an input changes, or at those ticks that follow a change.
struct Schedule {
    QString cron;
    QString timezone; ///< An IANA name. A request may leave it empty for the machine's.
    CatchUp catchUp = CatchUp::Latest;
    bool onChange = false;

    bool operator==(const Schedule&) const = default;
};

/// The time that a job runs for.
struct Tick {
    Time time; ///< For a job that no cron expression made, when it was submitted.
    std::optional<Time> previous; ///< Only if a cron expression made it.
    QString timezone; ///< Empty for the machine's.
};

/// Ticks in a row.
struct TickSpan {
    Time first;
    Time last;
    qint64 count = 0;
    Time next; ///< The tick after the last.
};

struct SkippedTicks : TickSpan {
    SkipReason reason = SkipReason::Missed;
};

/// What `pipeline-job.conf` says of one input.
struct InputPin {
    qint64 version = 0;
    Processing processing = Processing::Reprocess;
    std::optional<qint64> sinceVersion;

    bool operator==(const InputPin&) const = default;
};
using InputPins = std::map<QString, InputPin>; ///< By input catalog ID.

/// The schedule as it is stored: checked, tidied and with its zone. Throws Invalid.
Schedule checkedSchedule(Schedule schedule);

/// "At 00:30, every day (Europe/Berlin), if an input has changed", or "On demand".
QString scheduleInWords(const std::optional<Schedule>& schedule);

/// "a job was still running", and so on.
QString skipReasonInWords(SkipReason reason);

} // namespace penstock
