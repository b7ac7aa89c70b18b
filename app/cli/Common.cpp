#include "app/cli/Common.h"

#include "engine/control/Jobs.h"
#include "engine/control/Pipelines.h"
#include "engine/control/Templates.h"
#include "engine/control/Versions.h"

namespace penstock::cli {

Argument templateArgument()
{
    return {"TEMPLATE", "The template's name, ID or ID prefix"};
}

Argument pipelineArgument()
{
    return {"PIPELINE", "The pipeline's name, ID or ID prefix"};
}

std::vector<Argument> versionArguments()
{
    return {pipelineArgument(), {"VERSION", "The version's name, number, ID or ID prefix"}};
}

Argument jobArgument()
{
    return {"JOB", "The job's ID, ID prefix or logging URL"};
}

Option runtimeConfigOption()
{
    return {"--runtime-config", "KEY=VALUE", "A value for one of the workflow's parameters",
            Option::Takes::OneEachTime};
}

Options resourceOptions()
{
    return {{"--workers", "N", "A job may use workers x worker units x the worker profile"},
            {"--worker-units", "N", "Units of each worker"},
            {"--worker-profile", "ID", "The threads and memory of one unit, such as HS1B"},
            {"--supervisor-units", "N", "Units of the supervisor"},
            {"--supervisor-profile", "ID", "The profile of the supervisor's units"}};
}

Pipeline givenPipeline(Invocation& call)
{
    return Pipelines(call.engine()).find(call.project(), call.text("PIPELINE"));
}

Template givenTemplate(Invocation& call)
{
    return Templates(call.engine()).find(call.project(), call.text("TEMPLATE"));
}

Version givenVersion(Invocation& call)
{
    return Versions(call.engine()).find(givenPipeline(call).id, call.text("VERSION"));
}

JobDetails givenJob(Invocation& call)
{
    return Jobs(call.engine()).find(call.project(), call.text("JOB"));
}

RuntimeConfig givenRuntimeConfig(const Invocation& call)
{
    RuntimeConfig config;
    for (const auto& [key, value] : call.pairs("--runtime-config"))
        config[key] = value;
    return config;
}

ClusterConfiguration givenResources(const Invocation& call)
{
    return {.workers = call.number("--workers"),
            .workerUnits = call.number("--worker-units"),
            .workerProfile = call.optionalText("--worker-profile"),
            .supervisorUnits = call.number("--supervisor-units"),
            .supervisorProfile = call.optionalText("--supervisor-profile")};
}

QString runtimeConfigText(const RuntimeConfig& config)
{
    QStringList lines;
    for (const auto& [key, value] : config)
        lines << harmless(key + '=' + value);
    return lines.join('\n');
}

QString resourcesText(const ClusterConfiguration& cluster)
{
    QStringList parts;
    const auto add = [&](const char* label, const auto& setting) {
        if (setting)
            parts << phrase("{} {}", label, *setting);
    };
    add("workers", cluster.workers);
    add("worker units", cluster.workerUnits);
    add("worker profile", cluster.workerProfile);
    add("supervisor units", cluster.supervisorUnits);
    add("supervisor profile", cluster.supervisorProfile);
    return parts.isEmpty() ? "shares the machine" : parts.join(", ");
}

void printWorkflow(const WorkflowSummary& workflow)
{
    RuntimeConfig defaults;
    for (const auto& [name, value] : workflow.parameters)
        defaults[name] = value.text.value_or("NULL");
    printFields({{"Workflow", workflow.name},
                 {"Description", workflow.description},
                 {"Inputs", workflow.inputs.join(", ")},
                 {"Parameters", runtimeConfigText(defaults)},
                 {"Steps", workflow.steps.join(", ")},
                 {"Output layers", workflow.outputLayers.join(", ")}});
}

} // namespace penstock::cli
