#include "engine/control/QuickStart.h"

#include "engine/control/Provisioner.h"
#include "engine/store/Store.h"

namespace penstock {

Version QuickStart::prepare(const ProjectId& project, const RunRequest& request)
{
    const OpenPackage package(request.package, "pipeline.yaml", {});
    return Provisioner(m_context, project, package, {{.parameters = request.runtimeConfig}, request.inputs}).provide();
}

Version QuickStart::prepareExample(const ProjectId& project, const QString& name)
{
    const ScratchFolder folder(m_context.store.workspace().stagingFolder() + '/' + JobId::generate().text());
    copyExample(name, folder.path());
    const OpenPackage package(folder.path(), "pipeline.yaml", {});
    return Provisioner(m_context, project, package, {.packageStays = false}).provide();
}

} // namespace penstock
