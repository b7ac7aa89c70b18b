#pragma once

#include "engine/control/Context.h"
#include "engine/core/Pipeline.h"
#include "engine/packages/PackageStore.h"

namespace penstock {

struct TemplateRequest {
    QString name;
    QString environment;
    QString package; ///< A folder, or a zip or tar archive.
    QString entryPoint;
    QStringList inputCatalogIds; ///< Beyond those under the workflow's `inputs:`.
    QString description;
    RuntimeConfig defaultRuntimeConfig;
    ClusterConfiguration defaultCluster;
};

/// What a workflow asks of whoever runs it.
struct WorkflowSummary {
    QString name;
    QString description;
    QStringList inputCatalogIds;
    QStringList inputs; ///< As `ID.LAYER`.
    QStringList steps;
    QStringList outputLayers;
    Parameters parameters; ///< With their defaults.
};

struct TemplateUse {
    Version version;
    QString pipelineName;
};

/// Templates, their packages, and the environments that they can run on.
class Templates {
public:
    explicit Templates(Context context)
        : m_context(context)
    {
    }

    std::vector<Environment> environments();
    Environment environment(const QString& id);

    /// Makes every check that `create` makes of a package, and stores nothing.
    static WorkflowSummary validate(const QString& package, const QString& entryPoint,
                                    const QStringList& inputCatalogIds = {});
    Template create(const ProjectId& project, const TemplateRequest& request);
    /// Newest first.
    std::vector<Template> list(const Scope& scope);
    Template get(const TemplateId& id);
    /// By ID, unique name or unique ID prefix.
    Template find(const Scope& scope, const QString& reference);
    /// Refused while a version uses it.
    void remove(const TemplateId& id);

    WorkflowSummary summary(const TemplateId& id);
    /// Throws Invalid for a key that the workflow does not read, or a value of the wrong type.
    void checkRuntimeConfig(const TemplateId& id, const RuntimeConfig& config);
    std::vector<TemplateUse> uses(const TemplateId& id);
    std::vector<PackageFile> files(const TemplateId& id);
    /// Throws Invalid for a file that is not text, or is too large to show.
    QString fileText(const TemplateId& id, const QString& path);

private:
    Context m_context;
};

} // namespace penstock
