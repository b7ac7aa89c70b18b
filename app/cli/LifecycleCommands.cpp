#include "app/cli/Background.h"
#include "app/cli/Common.h"
#include "app/cli/JobOutput.h"
#include "app/cli/VersionOutput.h"
#include "engine/control/Schedules.h"
#include "engine/control/Versions.h"
#include "engine/core/Timetable.h"
#include "engine/definition/PipelineConfig.h"

namespace penstock::cli {
namespace {

std::optional<Schedule> givenSchedule(const Invocation& call)
{
    if (call.has("--schedule") && call.has("--on-change"))
        throw WrongUsage(
            "Give --schedule or --on-change. For the ticks that follow a change, add --only-on-change to --schedule.");
    if (call.has("--schedule")) {
        if (call.text("--schedule").isEmpty())
            throw Invalid("--schedule is empty. Give a cron expression, such as '30 0 * * *'.");
        return Schedule{call.text("--schedule"), call.text("--timezone"),
                        call.choice<CatchUp>("--catch-up").value_or(CatchUp::Latest), call.has("--only-on-change")};
    }
    for (const char* option : {"--timezone", "--catch-up", "--only-on-change"}) {
        if (call.has(option))
            throw WrongUsage(phrase("{} needs --schedule.", option));
    }
    return call.has("--on-change") ? std::optional(Schedule{.onChange = true}) : std::nullopt;
}

void activateVersion(Invocation& call)
{
    const std::optional<Schedule> schedule = givenSchedule(call);
    const InputPins pins =
        call.has("--input-catalogs") ? readPipelineJobConfig(call.text("--input-catalogs")) : InputPins();
    const VersionId id = givenVersion(call).id;
    if (schedule) {
        Versions(call.engine()).activate(id, *schedule, pins);
        reportVersion(call, id, "Activated");
        explainSchedule(call, Versions(call.engine()).get(id));
        return;
    }
    // Ctrl-C must not come between submitting the job and finding it a process.
    call.interruption();
    const JobId job = Versions(call.engine()).activate(id, pins);
    ensureJobRuns(call, job);
    reportVersion(call, id, "Activated");
    call.remark("To see its job: " + call.suggestion({"job", "show", job.brief()}));
}

void deactivateVersion(Invocation& call)
{
    const VersionId id = givenVersion(call).id;
    Versions(call.engine()).deactivate(id);
    reportVersion(call, id, "Deactivated");
}

void cancelVersion(Invocation& call)
{
    const VersionId id = givenVersion(call).id;
    Versions(call.engine()).cancel(id);
    if (const auto running = newestJob(call, {.state = JobState::Running, .version = id}))
        awaitStop(call, *running);
    reportVersion(call, id, "Canceled");
}

void pauseVersion(Invocation& call)
{
    Versions versions(call.engine());
    const VersionId id = givenVersion(call).id;
    versions.pause(id);
    reportVersion(call, id,
                  versions.get(id).state == VersionState::Paused ? "Paused" : "Once its job has ended, pausing");
}

void resumeVersion(Invocation& call)
{
    const VersionId id = givenVersion(call).id;
    Versions(call.engine()).resume(id);
    reportVersion(call, id, "Resumed");
    explainSchedule(call, Versions(call.engine()).get(id));
}

void upgradeVersion(Invocation& call)
{
    Versions versions(call.engine());
    const PipelineId pipeline = givenPipeline(call).id;
    const VersionId from = versions.find(pipeline, call.text("FROM_VERSION")).id;
    const VersionId to = versions.find(pipeline, call.text("TO_VERSION")).id;
    versions.upgrade(from, to);
    reportVersion(call, to,
                  versions.get(from).activation.upgradeTo ? "Once the running job has ended, upgrading to"
                                                          : "Upgraded to");
}

void backfillVersion(Invocation& call)
{
    const Version version = givenVersion(call);
    Schedules schedules(call.engine());
    if (call.has("--cancel")) {
        const qint64 jobs = schedules.cancelBackfill(version.id);
        call.result(version.id.text(), Json::object({{"canceledJobs", jobs}}),
                    phrase("Canceled {}.", counted(jobs, "job")));
        return;
    }
    if (!call.has("--from") || !call.has("--to"))
        throw WrongUsage("Give the period with --from TIME and --to TIME.");
    const QTimeZone zone = zoneNamed(version.activation.schedule.value_or(Schedule()).timezone);
    const bool dryRun = call.has("--dry-run");
    call.interruption();
    const Backfill backfill = schedules.backfill(
        version.id, {parseTime(call.text("--from"), zone), parseTime(call.text("--to"), zone), dryRun});
    if (!backfill.jobs.empty())
        ensureJobRuns(call, backfill.jobs.back());

    Listing listing(call, dryRun ? QStringList{"TICK"} : QStringList{"TICK", "JOB"});
    for (size_t index = 0; index < backfill.ticks.size(); ++index) {
        const Time tick = backfill.ticks[index];
        const auto job = dryRun ? std::nullopt : std::optional(backfill.jobs[index]);
        QStringList cells{zonedText(tick, zone)};
        if (job)
            cells << job->brief();
        listing.add(job ? job->text() : isoText(tick), Json::object({{"scheduledTime", tick}, {"jobId", job}}), cells);
    }
    listing.finish("No tick of that period is left to run.");
    if (backfill.passedOver > 0)
        call.remark(phrase("Passed over {} that completed or are on their way.", counted(backfill.passedOver, "tick")));
    if (!backfill.ticks.empty())
        call.remark(phrase("{} {}, to run one at a time.", dryRun ? "Would queue" : "Queued",
                           counted(std::ssize(backfill.ticks), "job")));
}

} // namespace

Commands lifecycleCommands()
{
    const std::vector<Argument> version = versionArguments();
    return {
        {"pipeline version activate",
         "Runs a ready version: once, on a schedule, or when an input changes. Returns at once.",
         "purchases 1 --schedule '30 0 * * *' --timezone Europe/Berlin",
         version,
         {{"--schedule", "CRON", "Run at the ticks of a cron expression"},
          timezoneOption(),
          {"--catch-up", "RULE", "Which ticks to run that could not run on time: none, latest or all. Default: latest"},
          {"--only-on-change", "", "Skip a tick if no input has changed"},
          {"--on-change", "", "Run whenever an input changes"},
          {"--input-catalogs", "PIPELINE_JOB_CONF", "The HOCON file that pins input catalog versions"}},
         activateVersion},
        {"pipeline version deactivate",
         "Makes a scheduled or paused version ready, and cancels its waiting jobs.",
         "purchases 1",
         version,
         {},
         deactivateVersion},
        {"pipeline version cancel",
         "Makes a version ready, and cancels all its jobs.",
         "purchases 1",
         version,
         {},
         cancelVersion},
        {"pipeline version pause",
         "Stops a schedule until it is resumed. A running job finishes first.",
         "purchases 1",
         version,
         {},
         pauseVersion},
        {"pipeline version resume",
         "Goes on with a paused schedule, from its next tick.",
         "purchases 1",
         version,
         {},
         resumeVersion},
        {"pipeline version upgrade",
         "Hands the state, schedule and log levels to another version, newer or older.",
         "purchases 1 2",
         {pipelineArgument(), {"FROM_VERSION", "The active version"}, {"TO_VERSION", "The version that takes over"}},
         {},
         upgradeVersion},
        {"pipeline version backfill",
         "Runs past ticks of a version's schedule, oldest first.",
         "purchases 1 --from 2026-03-01 --to 2026-04-01",
         version,
         {{"--from", "TIME", "The start of the period. A time with no offset is in the schedule's zone"},
          {"--to", "TIME", "The end of the period, which is not part of it"},
          {"--dry-run", "", "Only list the ticks"},
          {"--cancel", "", "Cancel the jobs of earlier backfills instead"}},
         backfillVersion},
    };
}

} // namespace penstock::cli
