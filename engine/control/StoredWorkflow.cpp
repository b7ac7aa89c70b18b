#include "engine/control/StoredWorkflow.h"

#include "engine/packages/PackageStore.h"
#include "engine/store/TemplateRepository.h"
#include "engine/workflow/LoadWorkflow.h"

namespace penstock {

Workflow workflowOf(Transaction& transaction, const Workspace& workspace, const Version& version)
{
    const Template source = TemplateRepository(transaction).get(version.pipelineTemplate);
    return loadWorkflow(PackageStore(workspace).folderOf(source.package), source.entryPoint);
}

} // namespace penstock
