#pragma once

#include "engine/core/Hrn.h"
#include "engine/core/Layer.h"
#include "engine/core/Time.h"

namespace penstock {

struct Project {
    ProjectId id;
    QString name;
    Time created;
    std::vector<Hrn> linkedCatalogs; ///< Other projects' catalogs that it may read.
};

struct Catalog {
    Hrn hrn;
    ProjectId project;
    Time created;
    qint64 version = 0; ///< The newest; 0 while the catalog is empty.
};

struct CatalogVersion {
    qint64 number = 0;
    Time created;
    std::optional<JobId> job; ///< That made it.
    QString cause; ///< In words, such as "catalog put" or "linked files changed".
    QStringList changedLayers;
};

/// A catalog's layers at one version.
struct CatalogSnapshot {
    Hrn hrn;
    qint64 version = 0;
    std::vector<Layer> layers;

    /// Ignores letter case, as SQL does.
    const Layer* layer(const QString& name) const
    {
        const auto found = std::ranges::find_if(
            layers, [&](const Layer& candidate) { return candidate.name.compare(name, Qt::CaseInsensitive) == 0; });
        return found == layers.end() ? nullptr : &*found;
    }
};

/// The catalogs that a version or job reads and writes: what `pipeline-config.conf` says.
struct CatalogBinding {
    std::map<QString, Hrn> inputs; ///< By input catalog ID.
    Hrn output;

    bool operator==(const CatalogBinding&) const = default;
};

} // namespace penstock
