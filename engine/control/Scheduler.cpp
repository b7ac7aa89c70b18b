#include "engine/control/Scheduler.h"

#include "engine/control/Housekeeping.h"

namespace penstock {

Scheduler::Scheduler(Context context)
    : m_alerting(context)
    , m_triggers(context)
{
    m_firing.start([this](const std::stop_token&) { return m_triggers.fire(); });
    m_cleaning.start([context](const std::stop_token& stop) {
        Housekeeping(context).cleanUp(stop);
        return Housekeeping::interval;
    });
}

} // namespace penstock
