#include "engine/control/StoredWorkflow.h"

#include "engine/packages/PackageStore.h"
#include "engine/store/TemplateRepository.h"
#include "engine/workflow/LoadWorkflow.h"

namespace penstock {

Workflow workflowOf(const Workspace& workspace, const Template& source)
{
    return loadWorkflow(PackageStore(workspace).folderOf(source.package), source.entryPoint);
}

Workflow workflowOf(Transaction& transaction, const Version& version)
{
    return workflowOf(transaction.workspace(), TemplateRepository(transaction).get(version.pipelineTemplate));
}

} // namespace penstock
