#pragma once

#include "engine/core/Catalog.h"
#include "engine/store/Store.h"

namespace penstock {

/// Projects, and their links to other projects' catalogs.
class ProjectRepository : public Repository {
public:
    using Repository::Repository;

    bool exists(const ProjectId& id);
    /// Throws NotFound unless it exists.
    void require(const ProjectId& id);
    /// Newest first.
    std::vector<Project> all();
    void add(const Project& project);
    void remove(const ProjectId& id);
    /// Something that the project owns, in words, such as "the catalog sales".
    std::optional<QString> anyPossession(const ProjectId& id);

    void link(const ProjectId& id, const Hrn& catalog);
    /// Returns whether there was such a link.
    bool unlink(const ProjectId& id, const Hrn& catalog);
};

} // namespace penstock
