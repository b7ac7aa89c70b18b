#include "app/cli/Background.h"
#include "app/cli/Common.h"
#include "app/cli/JobOutput.h"
#include "engine/control/Alerting.h"
#include "engine/control/Worker.h"

namespace penstock::cli {
namespace {

void serve(Invocation& call)
{
    const Duration grace = parseDuration(call.optionalText("--grace").value_or("30s"));
    const Interruption& interruption = call.interruption();
    if (Worker::schedulerExists(call.engine()))
        call.remark("Another process runs this workspace's jobs. This one takes over when that ends.");
    Worker worker(call.engine(), Worker::Role::Scheduler);
    call.remark(phrase("Serving the workspace {}. Stop with Ctrl-C.", call.engine().workspace().folder()));
    interruption.wait();
    if (const int running = worker.runningJobs(); running > 0)
        call.remark(phrase("Giving {} {} to end.", counted(running, "running job"), durationText(grace)));
    worker.drain(grace);
}

void adoptJob(Invocation& call)
{
    const JobId job(call.text("JOB"));
    call.interruption();
    {
        Worker worker(call.engine(), Worker::Role::OwnJobs);
        worker.adopt(job);
        followJob(call, job);
    }
    sendWaitingAlerts(call.engine(), call.interruption().token());
}

} // namespace

Commands serveCommands()
{
    return {
        {"serve",
         "Runs schedules and waiting jobs, with no window, until it is stopped.",
         "--workspace /srv/penstock",
         {},
         {{"--grace", "PERIOD", "How long running jobs may go on after SIGTERM or Ctrl-C. Default: 30s"}},
         serve},
        {.path = adoptCommand,
         .summary = "Runs one submitted job, and ends with it.",
         .example = "JOB_ID",
         .arguments = {{"JOB", "The job's whole ID"}},
         .run = adoptJob,
         .hidden = true},
    };
}

} // namespace penstock::cli
