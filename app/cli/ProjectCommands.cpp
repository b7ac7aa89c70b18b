#include "app/cli/Invocation.h"
#include "engine/control/Catalogs.h"
#include "engine/control/Projects.h"

namespace penstock::cli {
namespace {

Project givenProject(Invocation& call)
{
    return Projects(call.engine()).find(call.text("PROJECT"));
}

void createProject(Invocation& call)
{
    const Project project = Projects(call.engine()).create(ProjectId(call.text("ID")), call.text("NAME"));
    call.result(project.id.text(), toJson(project), phrase("Created project {}.", Hrn::forProject(project.id).text()));
}

void listProjects(Invocation& call)
{
    std::vector<Project> projects = Projects(call.engine()).list();
    std::ranges::stable_sort(projects, std::greater(), &Project::created);
    Listing listing(call, {"ID", "NAME", "CREATED"});
    for (const Project& project : projects)
        listing.add(project.id.text(), toJson(project), {project.id.text(), project.name, localText(project.created)});
    listing.finish("No projects.");
}

void showProject(Invocation& call)
{
    const Project project = givenProject(call);
    QStringList links;
    for (const Hrn& catalog : project.linkedCatalogs)
        links << catalog.text();
    call.result(project.id.text(), toJson(project), [&] {
        printFields({{"Project", Hrn::forProject(project.id).text()},
                     {"Name", project.name},
                     {"Created", localText(project.created)},
                     {"Linked catalogs", links.join('\n')}});
    });
}

void deleteProject(Invocation& call)
{
    const Project project = givenProject(call);
    Projects(call.engine()).remove(project.id);
    call.result(project.id.text(), toJson(project), phrase("Deleted project {}.", project.id.text()));
}

void changeLink(Invocation& call, void (Projects::*change)(const ProjectId&, const Hrn&), const char* verb)
{
    Projects projects(call.engine());
    const ProjectId project = givenProject(call).id;
    const Hrn catalog = Catalogs(call.engine()).find({}, call.text("CATALOG_HRN")).hrn;
    (projects.*change)(project, catalog);
    call.result(project.text(), toJson(projects.find(project.text())),
                phrase("Project {} can {} read {}.", project.text(), verb, catalog.text()));
}

void listResources(Invocation& call)
{
    const ProjectId project = givenProject(call).id;
    Listing listing(call, {"HRN", "RELATION"});
    for (const Catalog& catalog : Catalogs(call.engine()).list(project)) {
        const QString relation = catalog.project == project ? "owned" : "linked";
        listing.add(catalog.hrn.text(), toJson(catalog).with({{"relation", relation}}), {catalog.hrn.text(), relation});
    }
    listing.finish("No catalogs.");
}

} // namespace

Commands projectCommands()
{
    const Argument project{"PROJECT", "The project's ID, HRN or name"};
    const Argument catalog{"CATALOG_HRN", "Another project's catalog"};
    return {
        {"project", "Projects, which own catalogs, pipelines and templates."},
        {"project create",
         "Creates a project.",
         "finance 'Finance reports'",
         {{"ID", "Letters, digits, _, - and ."}, {"NAME", "Any one line of text"}},
         {},
         createProject},
        {"project list", "Lists the projects.", "", {}, {}, listProjects},
        {"project show", "Shows a project.", "finance", {project}, {}, showProject},
        {"project delete", "Deletes a project that owns nothing.", "finance", {project}, {}, deleteProject},
        {"project resource", "The catalogs that a project can use."},
        {"project resource link",
         "Lets a project read another project's catalog.",
         "finance hrn:local:data:::shop",
         {project, catalog},
         {},
         [](Invocation& call) { changeLink(call, &Projects::link, "now"); }},
        {"project resource unlink",
         "Takes a link away.",
         "finance hrn:local:data:::shop",
         {project, catalog},
         {},
         [](Invocation& call) { changeLink(call, &Projects::unlink, "no longer"); }},
        {"project resource list",
         "Lists the catalogs that a project owns or has linked.",
         "finance",
         {project},
         {},
         listResources},
    };
}

} // namespace penstock::cli
