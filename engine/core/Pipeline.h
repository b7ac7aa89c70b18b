#pragma once

#include "engine/core/Catalog.h"
#include "engine/core/Resources.h"
#include "engine/core/States.h"
#include "engine/core/Value.h"

namespace penstock {

/// A name that groups versions.
struct Pipeline {
    PipelineId id;
    ProjectId project;
    QString name;
    QString description;
    Time created;
};

/// Immutable: what to run, and where.
struct Template {
    TemplateId id;
    ProjectId project;
    QString name;
    QString description;
    Time created;
    QString environment;
    PackageId package;
    QString entryPoint;
    QStringList inputCatalogIds;
    RuntimeConfig defaultRuntimeConfig;
    ClusterConfiguration defaultCluster;
};

/// A template bound to catalogs, parameters and resources. Only its state changes.
struct Version {
    VersionId id;
    PipelineId pipeline;
    TemplateId pipelineTemplate;
    int number = 0;
    QString name;
    VersionState state = VersionState::Ready;
    Time created;
    Time updated;
    CatalogBinding catalogs;
    RuntimeConfig runtimeConfig; ///< The template's defaults included.
    ClusterConfiguration cluster; ///< The template's defaults included.
};

} // namespace penstock
