#pragma once

#include "engine/control/Context.h"
#include "engine/core/Job.h"

namespace penstock {

struct VersionRequest {
    QString name;
    PipelineId pipeline;
    TemplateId pipelineTemplate;
    CatalogBinding catalogs;
    RuntimeConfig runtimeConfig;
    ClusterConfiguration cluster;
};

/// What one job does differently from its version.
struct JobOverrides {
    RuntimeConfig runtimeConfig;
    std::optional<CatalogBinding> catalogs;
};

/// Versions and their lifecycle. A job that is submitted here runs once a Worker claims it.
class Versions {
public:
    explicit Versions(Context context)
        : m_context(context)
    {
    }

    Version create(const VersionRequest& request);
    /// Newest first.
    std::vector<Version> list(const PipelineId& pipeline);
    Version get(const VersionId& id);
    /// By ID, unique name, number ("3" or "v3") or unique ID prefix.
    Version find(const PipelineId& pipeline, const QString& reference);
    /// With its jobs. Refused unless it is ready.
    void remove(const VersionId& id);

    /// On demand: submits one job.
    JobId activate(const VersionId& id, const InputPins& pins = {});
    /// Submits none; the process that holds the scheduler lock does, from now on. Refused for a cycle of changes.
    void activate(const VersionId& id, const Schedule& schedule, const InputPins& pins = {});
    void deactivate(const VersionId& id);
    /// A running job finishes first. Until then the version stays running, with `activation.pausedAt` set.
    void pause(const VersionId& id);
    void resume(const VersionId& id);
    /// `to` takes over the state, schedule, waiting jobs and log levels: at once, or when the running job ends.
    void upgrade(const VersionId& from, const VersionId& to);
    /// Returns at once. A running job stops moments later, and can publish nothing from now on.
    void cancel(const VersionId& id);

    /// "Run now": queues a job on this version, whether it is active or ready.
    JobId trigger(const VersionId& id, const JobOverrides& overrides = {});
    /// As above, on the pipeline's active version, else its newest.
    JobId trigger(const PipelineId& pipeline, const JobOverrides& overrides = {});

private:
    Context m_context;
};

} // namespace penstock
