#pragma once

#include "engine/control/Context.h"
#include "engine/core/Alert.h"

namespace penstock {

/// Rules that raise alerts about a pipeline. A name is unique in the workspace.
class AlertRules {
public:
    explicit AlertRules(Context context)
        : m_context(context)
    {
    }

    AlertRule create(const QString& name, const PipelineId& pipeline, const RuleCondition& condition,
                     const ChannelId& channel = defaultChannel());
    /// Newest first.
    std::vector<AlertRule> list(const Scope& scope);
    /// By ID, name or unique ID prefix.
    AlertRule find(const QString& reference);
    /// Its alerts stay.
    void remove(const RuleId& id);

private:
    Context m_context;
};

} // namespace penstock
