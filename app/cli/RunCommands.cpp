#include "app/cli/AlertOutput.h"
#include "app/cli/Common.h"
#include "app/cli/JobOutput.h"
#include "engine/control/Jobs.h"
#include "engine/control/QuickStart.h"
#include "engine/control/Templates.h"
#include "engine/control/Worker.h"
#include "engine/core/Lookup.h"
#include "engine/query/Duck.h"

namespace penstock::cli {
namespace {

void runPackage(Invocation& call)
{
    const SpareDatabase spare;
    RunRequest request{.package = call.text("PACKAGE"), .runtimeConfig = givenRuntimeConfig(call)};
    for (const auto& [layer, pattern] : call.pairs("--input"))
        request.inputs[layer] << pattern;
    call.interruption();
    Jobs jobs(call.engine());
    JobDetails job;
    {
        // A worker that goes cancels its job, and waits until it has stopped.
        Worker worker(call.engine(), Worker::Role::OwnJobs);
        job = followJob(call, QuickStart(call.engine()).submit(worker, call.project(), request));
        if (!isFinished(job.state)) {
            try {
                jobs.cancel(job.id);
            } catch (const Refused&) {
                // It has just ended by itself.
            }
        }
    }
    sendAlertsOf(call, job.id);
    reportOutcome(call, jobs.get(job.id));
}

void validatePackage(Invocation& call)
{
    const WorkflowSummary workflow = Templates::validate(call.text("PACKAGE"), "pipeline.yaml");
    call.result(workflow.name, toJson(workflow), [&] {
        print(phrase("{} is valid.\n", call.text("PACKAGE")));
        printWorkflow(workflow);
    });
}

Example givenExample(const Invocation& call)
{
    return lookUp("example", call.text("NAME"), QuickStart::examples(), [](const Example& example) {
        return Handle{example.name, {example.name}};
    });
}

void listExamples(Invocation& call)
{
    Listing listing(call, {"NAME", "DESCRIPTION"});
    for (const Example& example : QuickStart::examples())
        listing.add(example.name, toJson(example), {example.name, example.description});
    listing.finish("No examples.");
}

void showExample(Invocation& call)
{
    const Example example = givenExample(call);
    call.result(example.name, toJson(example), [&] {
        printFields({{"Example", example.name}, {"Description", example.description}});
    });
}

void copyExample(Invocation& call)
{
    const Example example = givenExample(call);
    const QString folder = call.text("DIR");
    if (folder.isEmpty())
        throw Invalid("DIR is empty. Give a folder.");
    QuickStart::copyExample(example.name, folder);
    call.result(example.name, toJson(example).with({{"folder", folder}}),
                phrase("Copied {} to {}.", example.name, folder));
    call.remark("To run it: " + call.suggestion({"run", folder}));
}

} // namespace

Commands runCommands()
{
    const Argument package{"PACKAGE", "A folder, zip or tar archive with a pipeline.yaml, or a workflow file"};
    const Argument example{"NAME", "The example's name"};
    return {
        {"run",
         "Runs a package in the foreground, creating what it needs.",
         "purchases --input 'events.purchaseEvents=logs/*.txt' --runtime-config minShare=0.9",
         {package},
         {{"--input", "ID.LAYER=GLOB", "The files of an input, in place of its files: setting",
           Option::Takes::OneEachTime},
          runtimeConfigOption()},
         runPackage},
        {"validate", "Checks a package, and stores nothing.", "purchases", {package}, {}, validatePackage},
        {"example", "The examples that are built in."},
        {"example copy",
         "Copies an example to a folder, to run and to change.",
         "purchases my-purchases",
         {example, {"DIR", "The folder, which is created if need be"}},
         {},
         copyExample},
        {"example list", "Lists the examples.", "", {}, {}, listExamples},
        {"example show", "Says what an example does.", "purchases", {example}, {}, showExample},
    };
}

} // namespace penstock::cli
