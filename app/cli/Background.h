#pragma once

#include "app/cli/Invocation.h"

namespace penstock::cli {

/// The hidden command that a background process is started with.
constexpr auto adoptCommand = "adopt";

/// Sees to it that a submitted job runs: with no console or `serve` to claim it, it gets a process of its own, which
/// outlives this one and its terminal.
void ensureJobRuns(Invocation& call, const JobId& job);

/// The hidden command that sends the alerts that wait.
constexpr auto sendAlertsCommand = "send-alerts";

/// Starts a background process for the alerts that are due, unless an engine runs. Returns whether it did.
bool ensureAlertsGoOut(Invocation& call);

} // namespace penstock::cli
