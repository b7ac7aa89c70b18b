#pragma once

#include "engine/control/VersionChecks.h"

namespace penstock {

/// Changes to how versions run, within one write transaction. The caller has checked that the state allows them.
class Activations {
public:
    Activations(Transaction& transaction, Time now);

    /// Sets a checked schedule, or on demand, and keeps the rest of the activation. No tick that is due is lost.
    void setSchedule(const VersionId& id, const std::optional<Schedule>& schedule);
    /// Throws for an input or a catalog version that does not exist.
    void setPins(const VersionId& id, const InputPins& pins);
    /// If `active` runs on changes, notes which layers start jobs of `version`: itself, or the one that it is upgraded
    /// to. Throws as `checkCanWatch` does.
    void watchInputs(const VersionId& active, const VersionId& version, const BoundWorkflow& bound);
    /// Takes effect at the next `JobLifecycle::settle`.
    void setUpgrade(const VersionId& from, const std::optional<VersionId>& to);
    void pause(const VersionId& id);
    void resume(const VersionId& id);

    /// Takes one step through the ticks that are due, as the catch-up rule says. Returns whether it submitted a job.
    bool fireTick(const Version& version, bool isBusy, bool inputHasChanged);

private:
    void change(const VersionId& id, const std::function<void(const Version&, Activation&)>& edit);
    /// Makes the next tick a future one, before a change that would otherwise lose or misread those that have passed.
    void settlePastTicks(const VersionId& id);

    Transaction& m_transaction;
    Time m_now;
};

} // namespace penstock
