#include "app/cli/Common.h"
#include "engine/control/Templates.h"

namespace penstock::cli {
namespace {

void createTemplate(Invocation& call)
{
    const TemplateRequest request{.name = call.text("NAME"),
                                  .environment = call.text("ENVIRONMENT"),
                                  .package = call.text("PACKAGE"),
                                  .entryPoint = call.text("ENTRY_POINT"),
                                  .inputCatalogIds = call.all("--input-catalog-ids"),
                                  .description = call.text("--description"),
                                  .defaultRuntimeConfig = givenRuntimeConfig(call),
                                  .defaultCluster = givenResources(call)};
    const Template created = Templates(call.engine()).create(call.project(), request);
    call.result(created.id.text(), toJson(created),
                phrase("Created template {} ({}).", created.name, created.id.text()));
}

void listTemplates(Invocation& call)
{
    Listing listing(call, {"ID", "NAME", "ENVIRONMENT", "ENTRY POINT", "CREATED"});
    for (const Template& entry : Templates(call.engine()).list(call.project())) {
        listing.add(entry.id.text(), toJson(entry),
                    {entry.id.brief(), entry.name, entry.environment, entry.entryPoint, localText(entry.created)});
    }
    listing.finish("No templates.");
}

void showTemplate(Invocation& call)
{
    const Template shown = givenTemplate(call);
    call.result(shown.id.text(), toJson(shown), [&] {
        printFields({{"Template", shown.id.text()},
                     {"Name", shown.name},
                     {"Description", shown.description},
                     {"Created", localText(shown.created)},
                     {"Environment", shown.environment},
                     {"Package", shown.package.text()},
                     {"Entry point", shown.entryPoint},
                     {"Input catalog IDs", shown.inputCatalogIds.join(", ")},
                     {"Default parameters", runtimeConfigText(shown.defaultRuntimeConfig)},
                     {"Default resources", resourcesText(shown.defaultCluster)}});
        print({});
        printWorkflow(Templates(call.engine()).summary(shown.id));
    });
}

void deleteTemplate(Invocation& call)
{
    const Template deleted = givenTemplate(call);
    Templates(call.engine()).remove(deleted.id);
    call.result(deleted.id.text(), toJson(deleted), phrase("Deleted template {}.", deleted.name));
}

} // namespace

Commands templateCommands()
{
    const Options own{
        {"--input-catalog-ids", "ID", "Inputs beyond those that the workflow names", Option::Takes::Several},
        {"--description", "TEXT", "What it is for"},
        runtimeConfigOption()};
    return {
        {"pipeline template", "Templates: what to run, and where."},
        {"pipeline template create",
         "Checks and stores a package. Parameters and resources are its versions' defaults.",
         "purchases batch purchases.zip pipeline.yaml --input-catalog-ids events",
         {{"NAME", "Any one line of text"},
          {"ENVIRONMENT", "Where its jobs run, such as batch"},
          {"PACKAGE", "A folder, or a zip or tar archive"},
          {"ENTRY_POINT", "The workflow file, inside the package"}},
         own + resourceOptions(),
         createTemplate},
        {"pipeline template list", "Lists the templates.", "", {}, {}, listTemplates},
        {"pipeline template show",
         "Shows a template and its workflow.",
         "purchases",
         {templateArgument()},
         {},
         showTemplate},
        {"pipeline template delete",
         "Deletes a template that no version uses.",
         "purchases",
         {templateArgument()},
         {},
         deleteTemplate},
    };
}

} // namespace penstock::cli
