#include "engine/control/Projects.h"

#include "engine/core/Lookup.h"
#include "engine/core/Names.h"
#include "engine/store/CatalogRepository.h"
#include "engine/store/ProjectRepository.h"

namespace penstock {

Project Projects::create(const ProjectId& id, const QString& name)
{
    checkIdentifier("project ID", id.text());
    checkName("project name", name);
    auto transaction = m_context.store.write();
    ProjectRepository projects(transaction);
    if (projects.exists(id))
        throw Refused(phrase("The project {} already exists.", id.text()));
    Project project{.id = id, .name = name, .created = m_context.clock.now()};
    projects.add(project);
    transaction.commit();
    return project;
}

std::vector<Project> Projects::list()
{
    auto transaction = m_context.store.read();
    return ProjectRepository(transaction).all();
}

Project Projects::find(const QString& reference)
{
    return lookUp("project", reference, list(), [](const Project& project) {
        return Handle{project.id.text(), {project.id.text(), project.name, Hrn::forProject(project.id).text()}};
    });
}

void Projects::remove(const ProjectId& id)
{
    if (id == defaultProject())
        throw Refused("The project default cannot be deleted.");
    auto transaction = m_context.store.write();
    ProjectRepository projects(transaction);
    projects.require(id);
    if (const auto possession = projects.anyPossession(id))
        throw Refused(phrase("The project {} still owns {}. Delete that first.", id.text(), *possession));
    projects.remove(id);
    transaction.commit();
}

void Projects::link(const ProjectId& id, const Hrn& catalog)
{
    auto transaction = m_context.store.write();
    ProjectRepository projects(transaction);
    projects.require(id);
    if (CatalogRepository(transaction).get(catalog).project == id)
        throw Refused(phrase("The project {} owns the catalog {}, so it needs no link.", id.text(), catalog.text()));
    projects.link(id, catalog);
    transaction.commit();
}

void Projects::unlink(const ProjectId& id, const Hrn& catalog)
{
    auto transaction = m_context.store.write();
    if (!ProjectRepository(transaction).unlink(id, catalog))
        throw NotFound(phrase("The project {} has no link to the catalog {}.", id.text(), catalog.text()));
    if (const auto user = CatalogRepository(transaction).anyUser(catalog, id))
        throw Refused(phrase("The catalog {} cannot be unlinked while {} reads it.", catalog.text(), *user));
    transaction.commit();
}

} // namespace penstock
