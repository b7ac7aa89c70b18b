#pragma once

#include "engine/core/Layer.h"
#include "engine/store/Store.h"

#include <functional>

namespace penstock {

/// What the database says that the workspace holds, for copying and checking it.
class Inventory : public Repository {
public:
    using Repository::Repository;

    /// What SQLite finds wrong with the database itself.
    QStringList faults();
    /// Each file that any version of a table has, once, by its path within the workspace.
    void visitTableFiles(const std::function<void(const DataFile&)>& visit);
    /// Those of templates, and those that hold linked data.
    std::vector<PackageId> packages();
};

} // namespace penstock
