#pragma once

#include "engine/core/Pipeline.h"
#include "engine/store/Store.h"

namespace penstock {

/// Stored pipelines.
class PipelineRepository : public Repository {
public:
    using Repository::Repository;

    void add(const Pipeline& pipeline);
    Pipeline get(const PipelineId& id);
    std::optional<Pipeline> named(const ProjectId& project, const QString& name);
    /// Newest first.
    std::vector<Pipeline> in(const Scope& scope);
    void remove(const PipelineId& id);
};

} // namespace penstock
