#pragma once

#include "app/cli/Invocation.h"
#include "engine/core/Alert.h"

/// Showing alerts, and seeing them off.
namespace penstock::cli {

/// A row for each recipient.
void printDeliveries(const Alert& alert);

/// For a job that ran in this process: gets its alerts under way, waits a moment for them, and says how they stand.
void sendAlertsOf(Invocation& call, const JobId& job);

/// Alerts and rules are listed for the whole workspace, unless `--scope` names a project.
Scope alertScope(Invocation& call);

} // namespace penstock::cli
