#include "app/cli/Common.h"
#include "app/cli/JobOutput.h"
#include "engine/control/Jobs.h"
#include "engine/control/Pipelines.h"

namespace penstock::cli {
namespace {

void listProjectJobs(Invocation& call)
{
    JobFilter filter{.project = call.project()};
    if (call.has("--pipeline"))
        filter.pipeline = Pipelines(call.engine()).find(filter.project, call.text("--pipeline")).id;
    listJobs(call, filter);
}

void showJob(Invocation& call)
{
    const JobDetails job = givenJob(call);
    call.result(job.id.text(), toJson(job), [&] { printJob(job); });
}

void cancelJob(Invocation& call)
{
    const JobId id = givenJob(call).id;
    Jobs(call.engine()).cancel(id);
    const JobDetails job = awaitStop(call, id);
    call.result(id.text(), toJson(job), outcomeText(job));
}

void retryJob(Invocation& call)
{
    RetryRequest request{.latest = call.has("--latest")};
    for (const auto& [logger, level] : call.pairs("--logger"))
        request.loggers[logger] = fromWord<LogLevel>(level);
    // Ctrl-C must not come between submitting the job and finding it a process.
    call.interruption();
    reportSubmitted(call, Jobs(call.engine()).retry(givenJob(call).id, request));
}

void deleteJob(Invocation& call)
{
    const JobDetails job = givenJob(call);
    Jobs(call.engine()).remove(job.id);
    call.result(job.id.text(), toJson(job), phrase("Deleted job {}.", job.id.brief()));
}

} // namespace

Commands jobCommands()
{
    return {
        {"job", "Jobs: the executions of versions."},
        {"job list",
         "Lists jobs, newest first.",
         "--state failed --since 24h",
         {},
         Options{{"--pipeline", "PIPELINE", "Only this pipeline's jobs"}} + jobListOptions(),
         listProjectJobs},
        {"job show", "Shows a job, with its error and steps.", "1a2b3c4d", {jobArgument()}, {}, showJob},
        {"job cancel", "Stops a job, which then publishes nothing.", "1a2b3c4d", {jobArgument()}, {}, cancelJob},
        {"job retry",
         "Runs a failed job again, from the step that failed.",
         "1a2b3c4d --logger purchases.Parser=debug --wait",
         {jobArgument()},
         {{"--latest", "", "From the start, on the pipeline's current version and inputs"},
          {"--logger", "NAME=LEVEL", "A log level for the new job alone", Option::Takes::OneEachTime},
          waitOption()},
         retryJob},
        {"job delete", "Deletes a finished job and its log.", "1a2b3c4d", {jobArgument()}, {}, deleteJob},
    };
}

} // namespace penstock::cli
