#pragma once

#include "engine/control/Context.h"
#include "engine/store/WatchRepository.h"

namespace penstock {

/// The layers that a version's workflow names.
struct LayerUse {
    std::map<QString, QStringList> reads; ///< By input catalog ID.
    QStringList writes;
};

/// Parses the workflow's SQL, so call it before taking the write lock.
LayerUse layerUseOf(Context context, const Version& version);

/// Changes to how versions run, within one write transaction. The caller has checked that the state allows them.
class Activations {
public:
    Activations(Transaction& transaction, Time now);

    /// Sets a checked schedule, or on demand, and keeps the rest of the activation. No tick that is due is lost.
    void setSchedule(const VersionId& id, const std::optional<Schedule>& schedule);
    /// Throws for an input or a catalog version that does not exist.
    void setPins(const VersionId& id, const InputPins& pins);
    /// Notes which layers start jobs of `version`, which is the active one or the one that it is upgraded to.
    /// Refused if there are none, or if they close a cycle.
    void watchInputs(const Version& version, const LayerUse& layers);
    /// Takes effect at the next `JobLifecycle::settle`.
    void setUpgrade(const VersionId& from, const std::optional<VersionId>& to);
    void pause(const VersionId& id);
    void resume(const VersionId& id);

private:
    void change(const VersionId& id, const std::function<void(const Version&, Activation&)>& edit);
    void refuseCycle(const VersionId& start);

    Transaction& m_transaction;
    Time m_now;
};

} // namespace penstock
