#include "engine/store/ProjectRepository.h"

namespace penstock {

bool ProjectRepository::exists(const ProjectId& id)
{
    return m_transaction.value<int>("select 1 from projects where id = ?", {id}).has_value();
}

void ProjectRepository::require(const ProjectId& id)
{
    if (!exists(id))
        throw NotFound(phrase("There is no project \"{}\".", id.text()));
}

std::vector<Project> ProjectRepository::all()
{
    auto projects =
        m_transaction.all("select id, name, created from projects order by rowid desc", {}, [](Statement& row) {
            Project project;
            row.read(project.id, project.name, project.created);
            return project;
        });
    for (Project& project : projects) {
        project.linkedCatalogs = m_transaction.column<Hrn>(
            "select catalog from project_links where project_id = ? order by 1", {project.id});
    }
    return projects;
}

void ProjectRepository::add(const Project& project)
{
    m_transaction.execute("insert into projects values (?, ?, ?)", {project.id, project.name, project.created});
}

void ProjectRepository::remove(const ProjectId& id)
{
    m_transaction.execute("delete from projects where id = ?", {id});
}

std::optional<QString> ProjectRepository::anyPossession(const ProjectId& id)
{
    return m_transaction.value<QString>(R"(
        select 'the pipeline ' || name from pipelines where project_id = ?1
        union all select 'the template ' || name from templates where project_id = ?1
        union all select 'the catalog ' || hrn from catalogs where project_id = ?1)",
                                        {id});
}

void ProjectRepository::link(const ProjectId& id, const Hrn& catalog)
{
    m_transaction.execute("insert into project_links values (?, ?) on conflict do nothing", {id, catalog});
}

bool ProjectRepository::unlink(const ProjectId& id, const Hrn& catalog)
{
    return m_transaction.execute("delete from project_links where project_id = ? and catalog = ?", {id, catalog}) > 0;
}

} // namespace penstock
