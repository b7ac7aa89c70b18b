#pragma once

#include "engine/definition/Workflow.h"

namespace penstock {

/// Reads a package's workflow with every kind of step known. Quick, since it parses no SQL. Throws Invalid.
Workflow loadWorkflow(const QString& packageFolder, const QString& entryPoint);

/// The input catalog IDs under `inputs:`, each once, in the order of the file.
QStringList inputCatalogIdsOf(const Workflow& workflow);

/// The checks that need SQL parsed: its syntax, and that every table, counter and parameter exists wherever it is
/// read. `inputCatalogIds` are those that the template declares beyond the workflow's own `inputs:`; any of their
/// layers may be read. Returns the inputs that are read, as `ID.LAYER`. Throws Invalid.
QStringList checkWorkflow(const Workflow& workflow, const QStringList& inputCatalogIds);

} // namespace penstock
