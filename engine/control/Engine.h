#pragma once

#include "engine/control/Context.h"
#include "engine/store/Workspace.h"

#include <memory>

namespace penstock {

/// An open workspace: the door through which the console and the command line reach the use cases, as in
/// `Versions(engine).activate(id)`. Use cases are cheap to make, work on any thread, and may wait for the disk.
/// Opening runs no job; a Worker does.
class Engine {
public:
    explicit Engine(const QString& workspaceFolder, std::shared_ptr<const Clock> clock = std::make_shared<Clock>());
    ~Engine();
    Q_DISABLE_COPY_MOVE(Engine)

    const Workspace& workspace() const;
    const Clock& clock() const { return *m_clock; }

    operator Context() const { return {*m_store, *m_clock}; }

private:
    std::shared_ptr<const Clock> m_clock;
    std::unique_ptr<Store> m_store;
};

} // namespace penstock
