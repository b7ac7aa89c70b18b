#include "app/cli/VersionOutput.h"

#include "engine/control/Jobs.h"
#include "engine/control/Versions.h"
#include "engine/control/Worker.h"
#include "engine/core/Timetable.h"

#include <QLocale>

namespace penstock::cli {

std::optional<JobId> newestJob(Invocation& call, const JobFilter& filter)
{
    const std::vector<Job> jobs = Jobs(call.engine()).list(filter, {.limit = 1});
    return jobs.empty() ? std::nullopt : std::optional(jobs.front().id);
}

Json versionJson(Invocation& call, const Version& version)
{
    return toJson(version, newestJob(call, {.version = version.id}));
}

QString versionTitle(const Version& version)
{
    return phrase("version {} ({})", version.number, version.name);
}

void reportVersion(Invocation& call, const VersionId& id, const QString& verb)
{
    const Version version = Versions(call.engine()).get(id);
    call.result(id.text(), versionJson(call, version), phrase("{} {}.", verb, versionTitle(version)));
}

void explainSchedule(Invocation& call, const Version& version)
{
    const Activation& activation = version.activation;
    if (!activation.schedule || activation.pausedAt)
        return;
    const QString next = activation.nextTick
        ? phrase(" Next: {}.", zonedText(*activation.nextTick, zoneNamed(activation.schedule->timezone)))
        : QString();
    call.remark(scheduleInWords(activation.schedule) + '.' + next);
    // Told in every format, since nothing would run.
    if (!Worker::schedulerExists(call.engine()))
        tell("A schedule needs an engine, and none is running. Open the console, or start: "
             + call.suggestion({"serve"}));
}

QString zonedText(Time time, const QTimeZone& zone)
{
    return QLocale::c().toString(toLocal(time).toTimeZone(zone), "ddd yyyy-MM-dd HH:mm t");
}

Option timezoneOption()
{
    return {"--timezone", "ZONE", "An IANA zone, such as Europe/Berlin. Default: the machine's"};
}

} // namespace penstock::cli
