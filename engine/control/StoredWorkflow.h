#pragma once

#include "engine/core/Pipeline.h"
#include "engine/definition/Workflow.h"
#include "engine/store/Store.h"

namespace penstock {

/// The workflow that a template or version runs, read from its stored package.
Workflow workflowOf(const Workspace& workspace, const Template& source);
Workflow workflowOf(Transaction& transaction, const Version& version);

} // namespace penstock
