#include "engine/control/QuickStart.h"

#include "engine/control/Provisioner.h"
#include "engine/control/Worker.h"
#include "engine/store/Store.h"

namespace penstock {
namespace {

/// Before anything is created: beside an active version, no other could run.
void checkActiveVersionServes(Context context, const ProjectId& project, const OpenPackage& package,
                              Provisioner::Request request)
{
    request.dryRun = true;
    Provisioner plan(context, project, package, std::move(request));
    if (const auto active = plan.activeVersion(); active && plan.provide().id != active->id)
        plan.refuseToDisturb(*active, "another workflow or other parameters");
}

Provisioner::Request provisioningFor(const RunRequest& request)
{
    return {{.parameters = request.runtimeConfig}, request.inputs};
}

} // namespace

Version QuickStart::prepare(const ProjectId& project, const RunRequest& request)
{
    const OpenPackage package(request.package, "pipeline.yaml", {});
    return Provisioner(m_context, project, package, provisioningFor(request)).provide();
}

JobId QuickStart::submit(Worker& worker, const ProjectId& project, const RunRequest& request)
{
    const OpenPackage package(request.package, "pipeline.yaml", {});
    // Held until the job exists, so that no other run links its files in between.
    const FileLock turn = FileLock::take(m_context.store.workspace().lockFile("quick-start"));
    checkActiveVersionServes(m_context, project, package, provisioningFor(request));
    return worker.submit(Provisioner(m_context, project, package, provisioningFor(request)).provide().id);
}

Version QuickStart::prepareExample(const ProjectId& project, const QString& name)
{
    const ScratchFolder folder(m_context.store.workspace().stagingFolder() + '/' + JobId::generate().text());
    copyExample(name, folder.path());
    const OpenPackage package(folder.path(), "pipeline.yaml", {});
    return Provisioner(m_context, project, package, {.packageStays = false}).provide();
}

} // namespace penstock
