#include "app/cli/Common.h"
#include "app/cli/VersionOutput.h"
#include "engine/control/Deployments.h"
#include "engine/control/Schedules.h"
#include "engine/core/Timetable.h"

namespace penstock::cli {
namespace {

constexpr int maxPreviewTicks = 100'000;

void previewSchedule(Invocation& call)
{
    const Schedule schedule = checkedSchedule({call.text("CRON"), call.text("--timezone")});
    const QTimeZone zone = zoneNamed(schedule.timezone);
    const Time after = call.has("--after") ? parseTime(call.text("--after"), zone) : Clock().now();
    const int count = call.number("--count").value_or(5);
    if (count > maxPreviewTicks)
        throw Invalid(phrase("--count can be at most {}.", grouped(maxPreviewTicks)));
    call.remark(scheduleInWords(schedule) + '.');
    Listing listing(call, {"TICK", "UTC"});
    for (const Time tick : Timetable(schedule).after(after, count))
        listing.add(isoText(tick), tick, {zonedText(tick, zone), isoText(tick)});
    listing.finish("No ticks were asked for.");
}

void listSkipped(Invocation& call)
{
    Listing listing(call, {"FIRST", "LAST", "TICKS", "BECAUSE"}, {false, false, true});
    for (const SkippedTicks& ticks :
         Schedules(call.engine()).skipped(givenPipeline(call).id, call.number("--limit").value_or(100))) {
        listing.add(
            isoText(ticks.first), toJson(ticks),
            {localText(ticks.first), localText(ticks.last), grouped(ticks.count), skipReasonInWords(ticks.reason)});
    }
    listing.finish("No tick was skipped.");
}

void deployPackage(Invocation& call)
{
    const DeployRequest request{call.text("PACKAGE"), call.text("--config"), call.has("--dry-run")};
    const Deployment deployment = Deployments(call.engine()).deploy(call.project(), request);
    const std::optional<Version>& version = deployment.version;
    const Json json = Json::object({{"pipelineName", deployment.pipelineName},
                                    {"dryRun", request.dryRun},
                                    {"changes", deployment.changes},
                                    {"version", version ? versionJson(call, *version) : Json()}});
    call.result(version ? version->id.text() : QString(), json, [&] {
        if (deployment.changes.isEmpty())
            return print(phrase("{} is up to date, at {}.", deployment.pipelineName, versionTitle(*version)));
        print(request.dryRun ? phrase("To deploy {}:", deployment.pipelineName)
                             : phrase("Deployed {} as {}:", deployment.pipelineName, versionTitle(*version)));
        for (const QString& change : deployment.changes)
            print("  " + harmless(change));
    });
    if (!request.dryRun)
        explainSchedule(call, *version);
}

} // namespace

Commands scheduleCommands()
{
    return {
        {"deploy",
         "Makes a pipeline match a package and its deploy.yaml. Does nothing if it does already.",
         "purchases --dry-run",
         {{"PACKAGE", "A folder, zip or tar archive with a pipeline.yaml"}},
         {{"--config", "FILE", "In place of the package's deploy.yaml"},
          {"--dry-run", "", "Only say what would change"}},
         deployPackage},
        {"schedule", "Cron schedules and their ticks."},
        {"schedule preview",
         "Says a cron expression in words, and lists its next ticks.",
         "'0 9 * * mon-fri' --timezone America/New_York",
         {{"CRON", "Five fields, or @hourly, @daily, @weekly, @monthly or @yearly"}},
         {timezoneOption(), {"--after", "TIME", "Default: now"}, {"--count", "N", "Default: 5"}},
         previewSchedule},
        {"schedule skipped",
         "Lists the ticks of a pipeline that were not run, and why.",
         "purchases",
         {pipelineArgument()},
         {{"--limit", "N", "Only the newest N stretches. Default: 100"}},
         listSkipped},
    };
}

} // namespace penstock::cli
