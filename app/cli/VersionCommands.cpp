#include "app/cli/Background.h"
#include "app/cli/Common.h"
#include "app/cli/JobOutput.h"
#include "engine/control/Jobs.h"
#include "engine/control/Templates.h"
#include "engine/control/Versions.h"
#include "engine/definition/PipelineConfig.h"

namespace penstock::cli {
namespace {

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

/// Reports the version as it is after an operation.
void reportVersion(Invocation& call, const VersionId& id, const char* verb)
{
    const Version version = Versions(call.engine()).get(id);
    call.result(id.text(), versionJson(call, version), phrase("{} {}.", verb, versionTitle(version)));
}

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

void showVersion(Invocation& call)
{
    const Version version = givenVersion(call);
    call.result(version.id.text(), versionJson(call, version), [&] {
        QStringList inputs;
        for (const auto& [id, catalog] : version.catalogs.inputs)
            inputs << id + ": " + catalog.text();
        const Template source = Templates(call.engine()).get(version.pipelineTemplate);
        const auto job = newestJob(call, {.version = version.id});
        printFields({{"Version", version.id.text()},
                     {"Number", QString::number(version.number)},
                     {"Name", version.name},
                     {"State", word(version.state)},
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

void activateVersion(Invocation& call)
{
    const VersionId id = givenVersion(call).id;
    // Ctrl-C must not come between submitting the job and finding it a process.
    call.interruption();
    const JobId job = Versions(call.engine()).activate(id);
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
        {"pipeline version activate",
         "Starts a job of a ready version, and returns at once.",
         "purchases 1",
         version,
         {},
         activateVersion},
        {"pipeline version deactivate",
         "Makes a scheduled version ready, and cancels its waiting jobs.",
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
