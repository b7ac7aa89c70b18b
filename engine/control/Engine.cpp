#include "engine/control/Engine.h"

#include "engine/control/Recovery.h"
#include "engine/store/Store.h"

namespace penstock {

Engine::Engine(const QString& workspaceFolder, std::shared_ptr<const Clock> clock)
    : m_clock(std::move(clock))
    , m_store(std::make_unique<Store>(Workspace(workspaceFolder)))
{
    recoverInterruptedJobs(*this);
}

Engine::~Engine() = default;

const Workspace& Engine::workspace() const
{
    return m_store->workspace();
}

} // namespace penstock
