#pragma once

#include "engine/control/Context.h"
#include "engine/store/Workspace.h"

namespace penstock {

/// The file that an owner of jobs keeps locked while it lives.
QString ownerLockFile(const Workspace& workspace, const OwnerId& owner);

/// The folder that a job stages its work in.
QString stagingFolderOf(const Workspace& workspace, const JobId& job);

/// Ends the jobs whose owner has gone, and removes what they had staged. One quick read when there are none.
void recoverInterruptedJobs(Context context);

} // namespace penstock
