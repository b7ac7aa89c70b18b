#include "engine/store/TemplateRepository.h"

#include "engine/store/JsonColumns.h"

namespace penstock {
namespace {

Template readTemplate(Statement& row)
{
    Template found;
    row.read(found.id, found.project, found.name, found.description, found.created, found.environment, found.package,
             found.entryPoint);
    found.inputCatalogIds = column::toList(row.take<QString>());
    found.defaultRuntimeConfig = column::toRuntimeConfig(row.take<QString>());
    found.defaultCluster = column::toCluster(row.take<QString>());
    return found;
}

std::vector<Template> templatesWhere(Transaction& transaction, const QString& condition, const Cells& values)
{
    return transaction.all("select id, project_id, name, description, created, environment, package_id, entry_point, "
                           "input_catalog_ids, runtime_config, cluster from templates where "
                               + condition + " order by rowid desc",
                           values, readTemplate);
}

} // namespace

void TemplateRepository::add(const Template& added)
{
    m_transaction.execute("insert into templates values (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                          {added.id, added.project, added.name, added.description, added.created, added.environment,
                           added.package, added.entryPoint, column::from(added.inputCatalogIds),
                           column::from(added.defaultRuntimeConfig), column::from(added.defaultCluster)});
}

Template TemplateRepository::get(const TemplateId& id)
{
    return theOne(templatesWhere(m_transaction, "id = ?", {id}), "template", id);
}

std::vector<Template> TemplateRepository::in(const Scope& scope)
{
    return templatesWhere(m_transaction, "project_id = coalesce(?, project_id)", {scope});
}

std::vector<Template> TemplateRepository::ofPackage(const PackageId& package)
{
    return templatesWhere(m_transaction, "package_id = ?", {package});
}

void TemplateRepository::remove(const TemplateId& id)
{
    m_transaction.execute("delete from templates where id = ?", {id});
}

} // namespace penstock
