#include "engine/runtime/BatchRuntime.h"

#include "engine/runtime/EmbeddedTables.h"
#include "engine/workflow/LoadWorkflow.h"

namespace penstock {

Environment BatchRuntime::environment() const
{
    constexpr qint64 gibibyte = 1 << 30;
    return {.id = "batch",
            .description = "Runs a workflow once, on this machine",
            .type = JobType::Batch,
            .profiles = {{"HS1B", "Standard", 1, 2 * gibibyte},
                         {"HC1B", "More CPU", 2, 2 * gibibyte},
                         {"HM1B", "More memory", 1, 8 * gibibyte}}};
}

JobOutcome BatchRuntime::run(const JobPlan& plan, JobHost& host, JobLog& log, std::stop_token stop) const
{
    const Workflow workflow = loadWorkflow(plan.packageFolder, plan.entryPoint);
    host.stepsPlanned(allSteps(workflow.steps));
    Parameters parameters = bindParameters(workflow, plan.runtimeConfig);
    parameters.merge(builtInParameters(plan.job.tick, plan.lastSuccessTime));

    EmbeddedTables tables(plan, parameters, host, log);
    JobOutcome outcome{runWorkflow({.workflow = workflow,
                                    .parameters = parameters,
                                    .packageFolder = plan.packageFolder,
                                    .scratchFolder = plan.stagingFolder,
                                    .tables = tables,
                                    .log = log,
                                    .listener = host,
                                    .secret = [&](const QString& name) { return host.secret(name); },
                                    .finishedSteps = plan.finished.counters},
                                   std::move(stop))};
    if (outcome.state == JobState::Completed) {
        tables.checkInputsUnaltered();
        outcome.writes = tables.writes();
        outcome.rowsWritten = tables.rowsWritten();
    } else {
        outcome.stepTables = tables.stepTables();
    }
    return outcome;
}

} // namespace penstock
