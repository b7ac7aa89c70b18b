#pragma once

#include "engine/control/Context.h"
#include "engine/core/Pipeline.h"

namespace penstock {

struct PipelineWithVersions {
    Pipeline pipeline;
    std::vector<Version> versions; ///< Newest first.
};

/// Pipelines. A name is unique within its project.
class Pipelines {
public:
    explicit Pipelines(Context context)
        : m_context(context)
    {
    }

    Pipeline create(const ProjectId& project, const QString& name, const QString& description = {});
    /// Newest first.
    std::vector<Pipeline> list(const Scope& scope);
    /// By name.
    std::vector<PipelineWithVersions> listWithVersions(const Scope& scope);
    Pipeline get(const PipelineId& id);
    /// By ID, unique name or unique ID prefix.
    Pipeline find(const Scope& scope, const QString& reference);
    /// With its versions and their jobs; the data that it published stays. Refused while it is active.
    void remove(const PipelineId& id);

private:
    Context m_context;
};

} // namespace penstock
