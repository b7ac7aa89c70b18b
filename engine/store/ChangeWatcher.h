#pragma once

#include "engine/store/Workspace.h"

#include <functional>
#include <thread>

namespace penstock {

/// Calls back, on a thread of its own, soon after any process commits to the workspace. Costs nothing while idle.
/// Commits that come close together may share one call.
class ChangeWatcher {
public:
    ChangeWatcher(const Workspace& workspace, std::function<void()> onChange);

private:
    std::jthread m_thread;
};

} // namespace penstock
