#include "engine/workflow/LoadWorkflow.h"

#include "engine/definition/ReadWorkflow.h"
#include "engine/workflow/steps/StepKinds.h"

namespace penstock {

Workflow loadWorkflow(const QString& packageFolder, const QString& entryPoint)
{
    return readWorkflow(packageFolder, entryPoint, allStepKinds());
}

QStringList inputCatalogIdsOf(const Workflow& workflow)
{
    QStringList ids;
    for (const Input& input : workflow.inputs)
        ids << input.catalogId;
    ids.removeDuplicates();
    return ids;
}

} // namespace penstock
