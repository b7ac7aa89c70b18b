#pragma once

#include "engine/core/Alert.h"
#include "engine/store/Store.h"

namespace penstock {

/// Stored alert rules, and the pipelines that are muted. Lists are newest first.
class RuleRepository : public Repository {
public:
    using Repository::Repository;

    void add(const AlertRule& rule);
    std::optional<AlertRule> find(const RuleId& id);
    std::vector<AlertRule> in(const Scope& scope);
    std::vector<AlertRule> ofPipeline(const PipelineId& pipeline);
    /// Writes what changes as a rule is checked: `lastSuccess`, `firingSince` and `problem`.
    void saveState(const AlertRule& rule);
    void remove(const RuleId& id);

    void mute(const PipelineId& pipeline, Time until);
    std::optional<Time> mutedUntil(const PipelineId& pipeline, Time now);
    std::vector<PipelineMute> mutes(const Scope& scope, Time now);
    void unmute(const PipelineId& pipeline);
};

} // namespace penstock
