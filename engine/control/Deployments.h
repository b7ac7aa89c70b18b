#pragma once

#include "engine/control/Context.h"
#include "engine/core/Pipeline.h"

namespace penstock {

struct DeployRequest {
    QString package; ///< A folder or archive with a `pipeline.yaml`, or the path of a workflow file.
    QString configFile; ///< In place of the package's `deploy.yaml`.
    bool dryRun = false;
};

struct Deployment {
    QString pipelineName;
    std::optional<Version> version; ///< None if a dry run would create it.
    std::optional<Schedule> schedule;
    QStringList changes; ///< Made, or to be made: "Upgrade from version 2". None if all was as it should be.
};

/// Brings a pipeline in line with a package and its `deploy.yaml`.
class Deployments {
public:
    explicit Deployments(Context context)
        : m_context(context)
    {
    }

    Deployment deploy(const ProjectId& project, const DeployRequest& request);

private:
    Context m_context;
};

} // namespace penstock
