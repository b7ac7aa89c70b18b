#pragma once

#include "engine/store/Workspace.h"

#include <QThread>

#include <functional>

namespace penstock {

/// Calls back, on a thread of its own, soon after any process commits to the workspace. Costs nothing while idle.
/// Commits that come close together may share one call.
class ChangeWatcher {
public:
    ChangeWatcher(const Workspace& workspace, std::function<void()> onChange);
    ~ChangeWatcher();
    Q_DISABLE_COPY_MOVE(ChangeWatcher)

private:
    QThread m_thread;
};

} // namespace penstock
