#include "engine/control/Templates.h"

#include "engine/control/OpenPackage.h"
#include "engine/control/Projects.h"
#include "engine/control/StoredWorkflow.h"
#include "engine/core/Lookup.h"
#include "engine/core/Names.h"
#include "engine/runtime/Runtime.h"
#include "engine/store/PipelineRepository.h"
#include "engine/store/TemplateRepository.h"
#include "engine/store/VersionRepository.h"

namespace penstock {
namespace {

WorkflowSummary summarize(const Workflow& workflow, const QStringList& inputCatalogIds)
{
    WorkflowSummary summary{.name = workflow.name,
                            .description = workflow.description,
                            .inputCatalogIds = inputCatalogIds,
                            .parameters = workflow.parameters};
    for (const Input& input : workflow.inputs)
        summary.inputs << input.catalogId + '.' + input.layer;
    for (const Step* step : allSteps(workflow.steps)) {
        summary.steps << step->name;
        if (step->output)
            summary.outputLayers << step->output->layer;
    }
    summary.outputLayers.removeDuplicates();
    return summary;
}

} // namespace

std::vector<Environment> Templates::environments()
{
    return allEnvironments();
}

Environment Templates::environment(const QString& id)
{
    return runtimeOf(id).environment();
}

WorkflowSummary Templates::validate(const QString& package, const QString& entryPoint,
                                    const QStringList& inputCatalogIds)
{
    const OpenPackage opened(package, entryPoint, inputCatalogIds);
    return summarize(opened.workflow(), opened.inputCatalogIds());
}

Template Templates::create(const ProjectId& project, const TemplateRequest& request)
{
    checkName("template name", request.name);
    Projects(m_context).find(project.text());
    resourceCap(request.defaultCluster, environment(request.environment));
    const OpenPackage package(request.package, request.entryPoint, request.inputCatalogIds);
    bindParameters(package.workflow(), request.defaultRuntimeConfig);

    const Workspace& workspace = m_context.store.workspace();
    const FileLock lock = FileLock::take(packagesLockFile(workspace));
    Template created{.id = TemplateId::generate(),
                     .project = project,
                     .name = request.name,
                     .description =
                         request.description.isEmpty() ? package.workflow().description : request.description,
                     .created = m_context.clock.now(),
                     .environment = request.environment,
                     .package = package.store(workspace),
                     .entryPoint = package.entryPoint(),
                     .inputCatalogIds = package.inputCatalogIds(),
                     .defaultRuntimeConfig = request.defaultRuntimeConfig,
                     .defaultCluster = request.defaultCluster};
    auto transaction = m_context.store.write();
    TemplateRepository(transaction).add(created);
    transaction.commit();
    return created;
}

std::vector<Template> Templates::list(const Scope& scope)
{
    auto transaction = m_context.store.read();
    return TemplateRepository(transaction).in(scope);
}

Template Templates::get(const TemplateId& id)
{
    auto transaction = m_context.store.read();
    return TemplateRepository(transaction).get(id);
}

Template Templates::find(const Scope& scope, const QString& reference)
{
    return lookUp("template", reference, list(scope), [](const Template& candidate) {
        return Handle{candidate.id.text(), {candidate.name}};
    });
}

void Templates::remove(const TemplateId& id)
{
    const Workspace& workspace = m_context.store.workspace();
    const FileLock lock = FileLock::take(packagesLockFile(workspace));
    auto transaction = m_context.store.write();
    const Template removed = TemplateRepository(transaction).get(id);
    if (const auto users = uses(id); !users.empty()) {
        throw Refused(phrase("The template {} is in use by {}, such as version {} of {}. Delete those first.",
                             removed.name, counted(std::ssize(users), "version"), users.front().version.number,
                             users.front().pipelineName));
    }
    TemplateRepository(transaction).remove(id);
    const bool packageIsUnused = TemplateRepository(transaction).ofPackage(removed.package).empty();
    transaction.commit();
    if (packageIsUnused)
        PackageStore(workspace).remove(removed.package);
}

WorkflowSummary Templates::summary(const TemplateId& id)
{
    const Template stored = get(id);
    return summarize(workflowOf(m_context.store.workspace(), stored), stored.inputCatalogIds);
}

void Templates::checkRuntimeConfig(const TemplateId& id, const RuntimeConfig& config)
{
    if (!config.empty())
        bindParameters(workflowOf(m_context.store.workspace(), get(id)), config);
}

std::vector<TemplateUse> Templates::uses(const TemplateId& id)
{
    auto transaction = m_context.store.read();
    std::vector<TemplateUse> users;
    for (const Version& version : VersionRepository(transaction).ofTemplate(id))
        users.push_back({version, PipelineRepository(transaction).get(version.pipeline).name});
    return users;
}

std::vector<PackageFile> Templates::files(const TemplateId& id)
{
    return PackageStore(m_context.store.workspace()).files(get(id).package);
}

QString Templates::fileText(const TemplateId& id, const QString& path)
{
    if (const auto known = files(id); std::ranges::find(known, path, &PackageFile::path) == known.end())
        throw NotFound(phrase("The package has no file {}.", path));
    return readTextFile(PackageStore(m_context.store.workspace()).folderOf(get(id).package) + '/' + path, path);
}

} // namespace penstock
