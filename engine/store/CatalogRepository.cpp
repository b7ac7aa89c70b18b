#include "engine/store/CatalogRepository.h"

namespace penstock {
namespace {

std::vector<Catalog> catalogsWhere(Transaction& transaction, const QString& condition, const Cells& values)
{
    const QString sql = phrase(R"(
        select hrn, project_id, created, (select coalesce(max(number), 0) from catalog_versions where catalog = hrn)
        from catalogs where {} order by rowid desc)",
                               condition);
    return transaction.all(sql, values, [](Statement& row) {
        Catalog catalog;
        row.read(catalog.hrn, catalog.project, catalog.created, catalog.version);
        return catalog;
    });
}

} // namespace

std::optional<Catalog> CatalogRepository::find(const Hrn& hrn)
{
    const std::vector<Catalog> found = catalogsWhere(m_transaction, "hrn = ?", {hrn});
    return found.empty() ? std::nullopt : std::optional(found.front());
}

Catalog CatalogRepository::get(const Hrn& hrn)
{
    if (const auto catalog = find(hrn))
        return *catalog;
    throw NotFound(phrase("There is no catalog {}.", hrn.text()));
}

std::vector<Catalog> CatalogRepository::visibleTo(const Scope& scope)
{
    return catalogsWhere(
        m_transaction,
        "?1 is null or project_id = ?1 or hrn in (select catalog from project_links where project_id = ?1)", {scope});
}

void CatalogRepository::add(const Catalog& catalog)
{
    m_transaction.execute("insert into catalogs values (?, ?, ?)", {catalog.hrn, catalog.project, catalog.created});
}

void CatalogRepository::remove(const Hrn& hrn)
{
    m_transaction.execute("delete from catalogs where hrn = ?", {hrn});
}

std::optional<QString> CatalogRepository::anyUser(const Hrn& hrn, const Scope& scope)
{
    return m_transaction.value<QString>(R"(
        select 'version ' || v.number || ' of the pipeline ' || p.name
        from versions v join pipelines p on p.id = v.pipeline_id
        where (?2 is null or p.project_id = ?2)
          and (v.output_catalog = ?1 or exists (select 1 from version_inputs where version_id = v.id and catalog = ?1))
        union all
        select 'the unfinished job ' || j.id from jobs j
        where j.state in ('submitted', 'running') and (?2 is null or j.project_id = ?2)
          and (j.output_catalog = ?1 or exists (select 1 from job_inputs where job = j.seq and catalog = ?1)))",
                                        {hrn, scope});
}

std::vector<ProjectId> CatalogRepository::linkingProjects(const Hrn& hrn)
{
    return m_transaction.column<ProjectId>("select project_id from project_links where catalog = ?", {hrn});
}

std::vector<CatalogVersion> CatalogRepository::versions(const Hrn& hrn)
{
    constexpr auto sql = R"(
        select number, created, job_id, cause,
               (select coalesce(group_concat(l.name, ' '), '') from layers l join layer_changes c on c.layer = l.id
                where l.catalog = ?1 and c.version = number)
        from catalog_versions where catalog = ?1 order by number desc)";
    return m_transaction.all(sql, {hrn}, [](Statement& row) {
        CatalogVersion version;
        row.read(version.number, version.created, version.job, version.cause);
        version.changedLayers = row.take<QString>().split(' ', Qt::SkipEmptyParts);
        return version;
    });
}

void CatalogRepository::checkHasVersion(const Catalog& catalog, qint64 number)
{
    if (number < 0 || number > catalog.version) {
        throw NotFound(phrase("The catalog {} has no version {}. Its newest is {}.", catalog.hrn.resource(), number,
                              catalog.version));
    }
    const auto oldest =
        m_transaction.value<qint64>("select min(number) from catalog_versions where catalog = ?", {catalog.hrn});
    if (number > 0 && number < oldest) {
        throw NotFound(phrase("Version {} of the catalog {} has expired. Its oldest is {}.", number,
                              catalog.hrn.resource(), *oldest));
    }
}

qint64 CatalogRepository::addVersion(const Hrn& hrn, Time created, const std::optional<JobId>& job,
                                     const QString& cause)
{
    const qint64 number = get(hrn).version + 1;
    m_transaction.execute("insert into catalog_versions values (?, ?, ?, ?, ?)", {hrn, number, created, job, cause});
    return number;
}

} // namespace penstock
