#pragma once

#include "engine/core/Pipeline.h"
#include "engine/store/Store.h"

namespace penstock {

/// Stored versions. Lists are newest first.
class VersionRepository : public Repository {
public:
    using Repository::Repository;

    /// One more than the pipeline has ever had, so that a number never names two versions.
    int takeNumber(const PipelineId& pipeline);
    void add(const Version& version);
    Version get(const VersionId& id);
    std::vector<Version> ofPipeline(const PipelineId& pipeline);
    std::vector<Version> ofTemplate(const TemplateId& pipelineTemplate);
    /// The pipeline's active version, else its newest.
    std::optional<Version> current(const PipelineId& pipeline);
    void setState(const VersionId& id, VersionState state, Time now);
    void setActivation(const VersionId& id, const Activation& activation);
    /// How many need an engine to fire their schedule.
    qint64 countScheduled();
    void remove(const VersionId& id);
};

} // namespace penstock
