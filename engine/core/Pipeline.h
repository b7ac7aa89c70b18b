#pragma once

#include "engine/core/Catalog.h"
#include "engine/core/Resources.h"
#include "engine/core/Schedule.h"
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

/// How an active version runs. An upgrade hands it on to the next version.
struct Activation {
    std::optional<Schedule> schedule; ///< None for on demand.
    InputPins pins;
    std::optional<Time> nextTick; ///< The oldest that has been neither run nor skipped.
    std::optional<Time> pausedAt; ///< When the pause was asked for; a running job finishes first.
    std::optional<VersionId> upgradeTo; ///< Takes over when the running job ends.
};

/// A template bound to catalogs, parameters and resources. Only its state and activation change.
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
    Activation activation; ///< Empty while it is ready.
};

} // namespace penstock
