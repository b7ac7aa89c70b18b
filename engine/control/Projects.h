#pragma once

#include "engine/control/Context.h"
#include "engine/core/Catalog.h"

namespace penstock {

/// Projects, and their links to other projects' catalogs.
class Projects {
public:
    explicit Projects(Context context)
        : m_context(context)
    {
    }

    Project create(const ProjectId& id, const QString& name);
    std::vector<Project> list();
    /// By ID, HRN, unique name or unique ID prefix.
    Project find(const QString& reference);
    /// Refused for `default`, and while the project owns anything.
    void remove(const ProjectId& id);

    /// Lets the project read another project's catalog.
    void link(const ProjectId& id, const Hrn& catalog);
    /// Refused while one of the project's versions reads the catalog.
    void unlink(const ProjectId& id, const Hrn& catalog);

private:
    Context m_context;
};

} // namespace penstock
