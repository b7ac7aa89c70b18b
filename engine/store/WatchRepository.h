#pragma once

#include "engine/core/Job.h"
#include "engine/store/Store.h"

#include <set>

namespace penstock {

/// A layer of a catalog, by its case-folded name.
struct LayerKey {
    Hrn catalog;
    QString name;

    bool operator==(const LayerKey&) const = default;
    bool operator<(const LayerKey& other) const
    {
        return std::tie(catalog, name) < std::tie(other.catalog, other.name);
    }
};

/// A pipeline that a change starts, and what it writes in turn.
struct Follower {
    PipelineId pipeline;
    QString pipelineName;
    std::vector<LayerKey> writes;
};

/// The layers whose changes start jobs, and how much of each a version has seen.
class WatchRepository : public Repository {
public:
    using Repository::Repository;

    /// With `fromNow`, only later changes count. Otherwise all do that no completed job of the version has read.
    void replace(const VersionId& version, const std::set<LayerKey>& reads, const std::set<LayerKey>& writes,
                 bool fromNow);
    void forget(const VersionId& version);
    /// For the layers that both watch, `to` has seen what `from` has.
    void carryOver(const VersionId& from, const VersionId& to);
    /// The version has seen all that there is now.
    void markSeen(const VersionId& version);
    /// The job's version has seen what the job read, unless it ran for an earlier time or another output.
    void markRead(const JobId& job);

    std::vector<LayerKey> watchedBy(const VersionId& version);
    bool hasChanged(const VersionId& version);
    /// Those that run on changes alone, have no job, and watch layers that have changed and are all still.
    std::vector<VersionId> changedVersions();
    /// Those that run on changes alone, or will after an upgrade, and watch the layer.
    std::vector<Follower> followersOf(const LayerKey& layer);

    /// The linked layers that versions on changes alone watch, each with the version at which it was last seen still.
    std::map<LayerKey, std::optional<qint64>> linkedLayers();
    /// The versions on changes alone that watch the layer and are not paused.
    std::vector<VersionId> watchersOf(const LayerKey& layer);
    void setStill(const LayerKey& layer, std::optional<qint64> version);
};

} // namespace penstock
