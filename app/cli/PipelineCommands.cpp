#include "app/cli/Common.h"
#include "app/cli/JobOutput.h"
#include "engine/control/Pipelines.h"
#include "engine/control/Templates.h"
#include "engine/control/Versions.h"
#include "engine/definition/PipelineConfig.h"

#include <QLocale>

namespace penstock::cli {
namespace {

void createPipeline(Invocation& call)
{
    const Pipeline pipeline =
        Pipelines(call.engine()).create(call.project(), call.text("NAME"), call.text("--description"));
    call.result(pipeline.id.text(), toJson(pipeline),
                phrase("Created pipeline {} ({}).", pipeline.name, pipeline.id.text()));
}

void listPipelines(Invocation& call)
{
    Listing listing(call, {"ID", "NAME", "CREATED", "DESCRIPTION"});
    for (const Pipeline& pipeline : Pipelines(call.engine()).list(call.project())) {
        listing.add(
            pipeline.id.text(), toJson(pipeline),
            {pipeline.id.brief(), pipeline.name, localText(pipeline.created), pipeline.description.simplified()});
    }
    listing.finish("No pipelines.");
}

void showPipeline(Invocation& call)
{
    const Pipeline pipeline = givenPipeline(call);
    call.result(pipeline.id.text(), toJson(pipeline), [&] {
        QStringList versions;
        for (const Version& version : Versions(call.engine()).list(pipeline.id))
            versions << phrase("{}: {} ({})", version.number, version.name, word(version.state));
        printFields({{"Pipeline", pipeline.id.text()},
                     {"Name", pipeline.name},
                     {"Description", pipeline.description},
                     {"Project", pipeline.project.text()},
                     {"Created", localText(pipeline.created)},
                     {"Versions", versions.join('\n')}});
    });
}

void deletePipeline(Invocation& call)
{
    const Pipeline pipeline = givenPipeline(call);
    Pipelines(call.engine()).remove(pipeline.id);
    call.result(pipeline.id.text(), toJson(pipeline), phrase("Deleted pipeline {}.", pipeline.name));
}

void triggerPipeline(Invocation& call)
{
    JobOverrides overrides{givenRuntimeConfig(call)};
    if (call.has("--pipeline-config"))
        overrides.catalogs = readPipelineConfig(call.text("--pipeline-config"));
    // Ctrl-C must not come between submitting the job and finding it a process.
    call.interruption();
    reportSubmitted(call, Versions(call.engine()).trigger(givenPipeline(call).id, overrides));
}

void listEnvironments(Invocation& call)
{
    Listing listing(call, {"ID", "TYPE", "DESCRIPTION"});
    for (const Environment& environment : Templates(call.engine()).environments())
        listing.add(environment.id, toJson(environment),
                    {environment.id, word(environment.type), environment.description});
    listing.finish("No environments.");
}

void showEnvironment(Invocation& call)
{
    const Environment environment = Templates(call.engine()).environment(call.text("ENVIRONMENT"));
    call.result(environment.id, toJson(environment), [&] {
        printFields({{"Environment", environment.id},
                     {"Type", word(environment.type)},
                     {"Description", environment.description}});
        print({});
        Table table({"PROFILE", "THREADS", "MEMORY", "DESCRIPTION"}, {false, true, true});
        for (const ResourceProfile& profile : environment.profiles) {
            table.add({profile.id, QString::number(profile.threads),
                       QLocale::c().formattedDataSize(profile.memoryBytes, 1), profile.description});
        }
        table.finish();
    });
}

} // namespace

Commands pipelineCommands()
{
    return {
        {"pipeline", "Pipelines, with their templates and versions."},
        {"pipeline create",
         "Creates a pipeline: a name that groups versions.",
         "purchases",
         {{"NAME", "Unique within the project"}},
         {{"--description", "TEXT", "What it is for"}},
         createPipeline},
        {"pipeline list", "Lists the pipelines.", "", {}, {}, listPipelines},
        {"pipeline show", "Shows a pipeline.", "purchases", {pipelineArgument()}, {}, showPipeline},
        {"pipeline trigger",
         "Queues a job now, on the active version, else the newest.",
         "purchases --runtime-config minShare=0.5 --wait",
         {pipelineArgument()},
         {runtimeConfigOption(), {"--pipeline-config", "CONF", "Other catalogs, for this one job"}, waitOption()},
         triggerPipeline},
        {"pipeline delete",
         "Deletes a pipeline with its versions and jobs. Its data stays.",
         "purchases",
         {pipelineArgument()},
         {},
         deletePipeline},
        {"pipeline environment", "Environments: where jobs run."},
        {"pipeline environment list", "Lists the environments.", "", {}, {}, listEnvironments},
        {"pipeline environment show",
         "Shows an environment and its resource profiles.",
         "batch",
         {{"ENVIRONMENT", "The environment's ID"}},
         {},
         showEnvironment},
    };
}

} // namespace penstock::cli
