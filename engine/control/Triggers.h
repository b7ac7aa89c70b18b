#pragma once

#include "engine/control/Context.h"
#include "engine/store/WatchRepository.h"

namespace penstock {

/// Submits the jobs that schedules call for. Each decision is a transaction, so two of these never fire twice.
class Triggers {
public:
    explicit Triggers(Context context)
        : m_context(context)
    {
    }

    /// Deals with the ticks that are due and the inputs that have changed. Returns how long it need not be called again
    /// if nothing is committed; nothing stands for ever.
    std::optional<Duration> fire();

private:
    /// A linked layer's files, and since when they have been so.
    struct Sighting {
        std::vector<DataFile> files;
        Time since;
        bool unreadable = false;
    };

    void fireTicks();
    bool inputHasChanged(Transaction& transaction, const VersionId& id) const;
    void scanInputsOf(const std::vector<VersionId>& versions);
    void fireChanges();
    void submitForChange(Transaction& transaction, const VersionId& id);
    std::optional<Duration> watchFiles();
    void watchLayer(const LayerKey& key, std::optional<qint64> stillVersion);

    Context m_context;
    Time m_firedUntil;
    std::set<LayerKey> m_unreadable; ///< Of the layers that were scanned for a tick.
    std::map<LayerKey, Sighting> m_sightings;
    Time m_lastScan;
    Duration m_scanInterval{};
};

} // namespace penstock
