#include "engine/control/Deployments.h"

#include "engine/catalog/CatalogStorage.h"
#include "engine/control/Activations.h"
#include "engine/control/JobLifecycle.h"
#include "engine/control/Provisioner.h"
#include "engine/runtime/Runtime.h"
#include "engine/store/CatalogRepository.h"
#include "engine/store/LogLevelRepository.h"
#include "engine/store/VersionRepository.h"

#include <QFileInfo>

namespace penstock {
namespace {

DeployConfig configOf(const DeployRequest& request)
{
    QStringList environments;
    for (const Environment& environment : allEnvironments())
        environments << environment.id;
    if (!request.configFile.isEmpty())
        return readDeployConfig(request.configFile, environments);
    const PackageSource source(packageAt(request.package));
    const QString file = source.folder() + "/deploy.yaml";
    return QFileInfo::exists(file) ? readDeployConfig(file, environments) : DeployConfig();
}

/// How a pipeline's activation differs from what is wanted.
struct Differences {
    std::optional<Version> active;
    bool version = false;
    bool schedule = false;
    bool logging = false;
};

Differences differencesIn(Transaction& transaction, const Version& wanted, const DeployConfig& config)
{
    Differences found{.active = VersionRepository(transaction).current(wanted.pipeline)};
    if (found.active && found.active->state == VersionState::Ready)
        found.active.reset();
    const Version inCharge = found.active.value_or(wanted);
    found.version = inCharge.activation.upgradeTo.value_or(inCharge.id) != wanted.id;
    found.schedule = inCharge.activation.schedule != config.schedule;
    found.logging = config.logging && LogLevelRepository(transaction).of(inCharge.id) != *config.logging;
    return found;
}

QStringList differencesInWords(const Differences& differences, const Version& wanted, const DeployConfig& config)
{
    QStringList changes;
    if (differences.version) {
        const Version& active = *differences.active;
        changes << (active.id == wanted.id ? QString("Call off the upgrade that is waiting")
                                           : phrase("Upgrade from version {}", active.number));
    }
    if (differences.schedule)
        changes << (differences.active ? "Change the schedule to: " : "Activate: ") + scheduleInWords(config.schedule);
    if (differences.logging)
        changes << "Set the log levels";
    return changes;
}

/// In one transaction, so that no tick falls between the old version and the new.
void removeDifferences(Transaction& transaction, Time now, const Differences& differences, const Version& wanted,
                       const DeployConfig& config, const BoundWorkflow& bound)
{
    const VersionId inCharge = differences.active.value_or(wanted).id;
    Activations activations(transaction, now);
    if (differences.schedule)
        activations.setSchedule(inCharge, config.schedule);
    if (differences.version)
        activations.setUpgrade(inCharge, inCharge == wanted.id ? std::nullopt : std::optional(wanted.id));
    if (differences.version || differences.schedule)
        activations.watchInputs(inCharge, wanted.id, bound);
    if (config.logging) {
        for (const VersionId& version : {inCharge, wanted.id})
            LogLevelRepository(transaction).replace(version, *config.logging);
    }
    JobLifecycle(transaction, now).settle(inCharge);
}

/// All that could refuse the deployment, before anything is changed.
void checkDeployable(Context context, const Version& planned, const DeployConfig& config, const BoundWorkflow& bound)
{
    auto transaction = context.store.read();
    const Differences differences = differencesIn(transaction, planned, config);
    checkCanWatch(transaction, {.id = planned.pipeline, .name = bound.workflow.name}, bound,
                  {.schedule = config.schedule});
    if (differences.version)
        checkCanTakeOver(transaction, *differences.active, bound.workflow);
    if (!CatalogRepository(transaction).find(planned.catalogs.output))
        return;
    const CatalogSnapshot output =
        CatalogStorage(context.store, context.clock).snapshot(planned.catalogs.output, std::nullopt, QStringList());
    for (const LayerKey& layer : bound.writes)
        CatalogStorage::checkWritable(output, layer.name, planned.pipeline);
}

} // namespace

Deployment Deployments::deploy(const ProjectId& project, const DeployRequest& request)
{
    const DeployConfig config = configOf(request);
    const OpenPackage package(request.package, "pipeline.yaml", keysOf(config.inputCatalogs));
    Provisioner plan(m_context, project, package, {.config = config, .runsAtOnce = false, .dryRun = true});
    Version wanted = plan.provide();
    const BoundWorkflow bound(package.workflow(), wanted.catalogs);
    checkDeployable(m_context, wanted, config, bound);
    if (!request.dryRun && !plan.changes().isEmpty())
        wanted = Provisioner(m_context, project, package, {.config = config, .runsAtOnce = false}).provide();

    auto transaction = m_context.store.write();
    const Differences differences = differencesIn(transaction, wanted, config);
    const QStringList changes = differencesInWords(differences, wanted, config);
    if (!request.dryRun && !changes.isEmpty()) {
        removeDifferences(transaction, m_context.clock.now(), differences, wanted, config, bound);
        transaction.commit();
    }
    return {.pipelineName = package.workflow().name,
            .version = wanted.number > 0 ? std::optional(VersionRepository(transaction).get(wanted.id)) : std::nullopt,
            .schedule = config.schedule,
            .changes = plan.changes() + changes};
}

} // namespace penstock
