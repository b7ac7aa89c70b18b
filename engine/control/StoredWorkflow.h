#pragma once

#include "engine/core/Pipeline.h"
#include "engine/definition/Workflow.h"
#include "engine/store/Store.h"

namespace penstock {

/// The workflow that a version runs, read from its stored package.
Workflow workflowOf(Transaction& transaction, const Workspace& workspace, const Version& version);

} // namespace penstock
