#pragma once

#include "engine/core/Catalog.h"
#include "engine/store/Store.h"

namespace penstock {

/// Catalogs and their numbered versions. What the versions hold is in LayerRepository.
class CatalogRepository : public Repository {
public:
    using Repository::Repository;

    std::optional<Catalog> find(const Hrn& hrn);
    /// Throws NotFound.
    Catalog get(const Hrn& hrn);
    /// Those that the scope owns or has linked, newest first.
    std::vector<Catalog> visibleTo(const Scope& scope);
    void add(const Catalog& catalog);
    void remove(const Hrn& hrn);

    /// A pipeline version or unfinished job of the scope that reads or writes the catalog, in words.
    std::optional<QString> anyUser(const Hrn& hrn, const Scope& scope);
    std::vector<ProjectId> linkingProjects(const Hrn& hrn);

    /// Newest first.
    std::vector<CatalogVersion> versions(const Hrn& hrn);
    /// Throws NotFound.
    void checkHasVersion(const Catalog& catalog, qint64 number);
    /// Returns the new version's number.
    qint64 addVersion(const Hrn& hrn, Time created, const std::optional<JobId>& job, const QString& cause);
};

} // namespace penstock
