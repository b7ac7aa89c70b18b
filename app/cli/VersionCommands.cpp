#include "app/cli/Common.h"
#include "app/cli/JobOutput.h"
#include "app/cli/VersionOutput.h"
#include "engine/control/Schedules.h"
#include "engine/control/Templates.h"
#include "engine/control/Versions.h"
#include "engine/core/Timetable.h"
#include "engine/definition/PipelineConfig.h"

namespace penstock::cli {
namespace {

void createVersion(Invocation& call)
{
    const VersionRequest request{.name = call.text("NAME"),
                                 .pipeline = givenPipeline(call).id,
                                 .pipelineTemplate = givenTemplate(call).id,
                                 .catalogs = readPipelineConfig(call.text("PIPELINE_CONFIG_CONF")),
                                 .runtimeConfig = givenRuntimeConfig(call),
                                 .cluster = givenResources(call)};
    reportVersion(call, Versions(call.engine()).create(request).id, "Created");
}

void listVersions(Invocation& call)
{
    Listing listing(call, {"ID", "NUMBER", "NAME", "STATE", "CREATED", "OUTPUT CATALOG"}, {false, true});
    for (const Version& version : Versions(call.engine()).list(givenPipeline(call).id)) {
        listing.add(version.id.text(), versionJson(call, version),
                    {version.id.brief(), QString::number(version.number), version.name, word(version.state),
                     localText(version.created), version.catalogs.output.text()});
    }
    listing.finish("No versions.");
}

QString stateText(Invocation& call, const Version& version)
{
    QString text = word(version.state);
    if (version.activation.pausedAt && version.state != VersionState::Paused)
        text += "; pauses when its job has ended";
    if (const auto& target = version.activation.upgradeTo)
        text += phrase("; {} takes over when its job has ended", versionTitle(Versions(call.engine()).get(*target)));
    return text;
}

void showVersion(Invocation& call)
{
    const Version version = givenVersion(call);
    call.result(version.id.text(), versionJson(call, version), [&] {
        const Activation& activation = version.activation;
        QStringList inputs;
        for (const auto& [id, catalog] : version.catalogs.inputs) {
            inputs << id + ": " + catalog.text();
            if (activation.pins.contains(id))
                inputs.last() += phrase(", pinned at version {}", activation.pins.at(id).version);
        }
        QStringList ticks;
        for (const Time tick : Schedules::nextTicks(version, 3))
            ticks << zonedText(tick, zoneNamed(activation.schedule->timezone));
        QStringList skipped;
        for (const SkippedTicks& span : Schedules(call.engine()).skipped(version.pipeline, activation.schedule ? 3 : 0))
            skipped << phrase("{} from {}: {}", counted(span.count, "tick"), localText(span.first),
                              skipReasonInWords(span.reason));
        const Template source = Templates(call.engine()).get(version.pipelineTemplate);
        const auto job = newestJob(call, {.version = version.id});
        printFields({{"Version", version.id.text()},
                     {"Number", QString::number(version.number)},
                     {"Name", version.name},
                     {"State", stateText(call, version)},
                     {"Schedule", activation.schedule ? scheduleInWords(activation.schedule) : QString()},
                     {"Catch-up", activation.nextTick ? word(activation.schedule->catchUp) : QString()},
                     {"Next ticks", ticks.join('\n')},
                     {"Skipped", skipped.join('\n')},
                     {"Created", localText(version.created)},
                     {"Template", phrase("{} ({})", source.name, source.id.brief())},
                     {"Inputs", inputs.join('\n')},
                     {"Output", version.catalogs.output.text()},
                     {"Parameters", runtimeConfigText(version.runtimeConfig)},
                     {"Resources", resourcesText(version.cluster)},
                     {"Logging URL", job ? jobUrl(*job) : QString()}});
    });
}

void deleteVersion(Invocation& call)
{
    const Version version = givenVersion(call);
    Versions(call.engine()).remove(version.id);
    call.result(version.id.text(), toJson(version, {}), phrase("Deleted {}.", versionTitle(version)));
}

std::optional<Duration> givenTimeout(const Invocation& call)
{
    if (!call.has("--timeout"))
        return std::nullopt;
    bool isNumber = false;
    const double seconds = call.text("--timeout").toDouble(&isNumber);
    if (!isNumber || !(seconds >= 0 && seconds <= 1e9))
        throw Invalid(phrase("--timeout takes a number of seconds, such as 60, not \"{}\".", call.text("--timeout")));
    return std::chrono::ceil<Duration>(std::chrono::duration<double>(seconds));
}

void waitForVersion(Invocation& call)
{
    const JobState wanted = call.choice<JobState>("--job-state").value_or(JobState::Completed);
    const std::optional<Duration> timeout = givenTimeout(call);
    const Version version = givenVersion(call);
    const auto id = newestJob(call, {.version = version.id});
    if (!id)
        throw Refused(phrase("There is no job to wait for. Activate {} first.", versionTitle(version)));

    const auto isSettled = [&](JobState state) {
        return wanted == JobState::Submitted || state == wanted || isFinished(state);
    };
    const JobDetails job = followJob(call, *id, isSettled, timeout);
    if (job.state == wanted || wanted == JobState::Submitted || (wanted == JobState::Running && job.started)) {
        call.result(job.id.text(), toJson(job), outcomeText(job));
        return;
    }
    if (call.format() == Format::Json)
        print(toJson(job).text());
    const QString reason = isFinished(job.state)       ? phrase("The job can no longer be {}.", word(wanted))
        : call.interruption().token().stop_requested() ? "Stopped waiting."
                                                       : "The time is up.";
    throw Failed(reason + ' ' + outcomeText(job));
}

} // namespace

Commands versionCommands()
{
    const std::vector<Argument> version = versionArguments();
    return {
        {"pipeline version", "Versions: a template bound to catalogs, parameters and resources."},
        {"pipeline version create",
         "Creates a version of a pipeline.",
         "first purchases purchases pipeline-config.conf",
         {{"NAME", "Any one line of text"},
          pipelineArgument(),
          templateArgument(),
          {"PIPELINE_CONFIG_CONF", "The HOCON file that names the input and output catalogs"}},
         Options{runtimeConfigOption()} + resourceOptions(),
         createVersion},
        {"pipeline version list", "Lists a pipeline's versions.", "purchases", {pipelineArgument()}, {}, listVersions},
        {"pipeline version show", "Shows a version.", "purchases 1", version, {}, showVersion},
        {"pipeline version wait",
         "Waits until the version's newest job has reached a state.",
         "purchases 1 --timeout 600",
         version,
         {{"--job-state", "STATE", listed(allWords<JobState>(), "or") + ". Default: completed"},
          {"--timeout", "SECONDS", "Give up, and exit with 3, after this long"}},
         waitForVersion},
        {"pipeline version delete", "Deletes a ready version and its jobs.", "purchases 1", version, {}, deleteVersion},
        {"pipeline version job", "A version's jobs."},
        {"pipeline version job list", "Lists a version's jobs, newest first.", "purchases 1", version, jobListOptions(),
         [](Invocation& call) { listJobs(call, {.version = givenVersion(call).id}); }},
    };
}

} // namespace penstock::cli
