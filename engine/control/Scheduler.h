#pragma once

#include "engine/control/Alerting.h"
#include "engine/control/Triggers.h"
#include "engine/system/Rounds.h"

namespace penstock {

/// What the one process that holds the scheduler lock does besides running jobs, each on a thread of its own: it fires
/// schedules, delivers alerts and cleans up.
class Scheduler {
public:
    explicit Scheduler(Context context);

    /// Call after each commit.
    void notice()
    {
        m_firing.wake();
        m_alerting.notice();
    }

private:
    Alerting m_alerting;
    Triggers m_triggers;
    Rounds m_firing;
    Rounds m_cleaning;
};

} // namespace penstock
