#include "engine/control/QuickStart.h"

#include "engine/catalog/LinkedFiles.h"
#include "engine/control/Catalogs.h"
#include "engine/control/OpenPackage.h"
#include "engine/control/Pipelines.h"
#include "engine/control/Projects.h"
#include "engine/control/Versions.h"
#include "engine/store/LogLevelRepository.h"
#include "engine/store/PipelineRepository.h"
#include "engine/store/TemplateRepository.h"
#include "engine/store/VersionRepository.h"

#include <QDir>

namespace penstock {
namespace {

/// Where one input's rows come from.
struct Feed {
    const Input* input;
    QStringList patterns; ///< None to keep the layer as it is.
};

QString tableOf(const Input& input)
{
    return input.catalogId + '.' + input.layer;
}

std::vector<Feed> feedsOf(const OpenPackage& package, const QString& dataFolder,
                          const std::map<QString, QStringList>& given)
{
    std::vector<Feed> feeds;
    QStringList tables;
    for (const Input& input : package.workflow().inputs) {
        feeds.push_back({&input, patternsFrom(dataFolder, input.files)});
        tables << tableOf(input);
    }
    for (const auto& [table, patterns] : given) {
        const auto feed = std::ranges::find_if(feeds, [&, &name = table](const Feed& candidate) {
            return tableOf(*candidate.input).compare(name, Qt::CaseInsensitive) == 0;
        });
        if (feed == feeds.end())
            throw Invalid(phrase("The workflow has no input {} under `inputs:`.{}", table, didYouMean(table, tables)));
        if (!patterns.isEmpty())
            feed->patterns = patternsFrom(QDir::currentPath(), patterns);
    }
    return feeds;
}

/// Makes a project's catalogs as they are needed, and takes the new ones back unless all goes well.
class CatalogMaker {
public:
    CatalogMaker(Context context, ProjectId project)
        : m_catalogs(context)
        , m_project(std::move(project))
    {
    }

    Hrn need(const QString& id)
    {
        const std::vector<Catalog> visible = m_catalogs.list(m_project);
        for (const Catalog& catalog : visible) {
            if (catalog.project == m_project && catalog.hrn.resource() == id)
                return catalog.hrn;
        }
        // HRNs are unique in the workspace, so each project has a realm, and two can run the same package.
        const QString realm = m_project == defaultProject() ? QString() : m_project.text();
        m_made.push_back(
            m_catalogs.create(m_project, Hrn::parseCatalog(phrase("hrn:local:data::{}:{}", realm, id))).hrn);
        return m_made.back();
    }

    void fill(const Hrn& catalog, const Feed& feed)
    {
        const Input& input = *feed.input;
        if (feed.patterns.isEmpty()) {
            if (!m_catalogs.snapshot(catalog).layer(input.layer)) {
                throw Invalid(input.where,
                              phrase("The input {0} has no files. Name them under `files:`, or with "
                                     "--input {0}=PATTERN.",
                                     tableOf(input)));
            }
        } else {
            m_catalogs.link(m_project, {catalog, input.layer, feed.patterns, input.settings});
        }
    }

    void takeBack()
    {
        for (const Hrn& catalog : m_made)
            m_catalogs.remove(m_project, catalog);
    }

private:
    Catalogs m_catalogs;
    ProjectId m_project;
    std::vector<Hrn> m_made;
};

/// The pipeline and template for the package: those that are there already, else new ones.
std::pair<PipelineId, TemplateId> definitionsFor(Context context, const ProjectId& project, const OpenPackage& package,
                                                 const PackageId& packageId)
{
    const Workflow& workflow = package.workflow();
    const Time now = context.clock.now();
    auto transaction = context.store.write();
    auto pipeline = PipelineRepository(transaction).named(project, workflow.name);
    if (!pipeline) {
        pipeline = Pipeline{PipelineId::generate(), project, workflow.name, workflow.description, now};
        PipelineRepository(transaction).add(*pipeline);
    }
    std::vector<Template> templates = TemplateRepository(transaction).ofPackage(packageId);
    std::erase_if(templates, [&](const Template& other) {
        return other.project != project || other.name != workflow.name || other.entryPoint != package.entryPoint()
            || other.inputCatalogIds != package.inputCatalogIds() || !other.defaultRuntimeConfig.empty()
            || other.defaultCluster != ClusterConfiguration();
    });
    if (templates.empty()) {
        templates.push_back({TemplateId::generate(), project, workflow.name, workflow.description, now, "batch",
                             packageId, package.entryPoint(), package.inputCatalogIds()});
        TemplateRepository(transaction).add(templates.back());
    }
    transaction.commit();
    return {pipeline->id, templates.front().id};
}

Version versionFor(Context context, const VersionRequest& request)
{
    const std::vector<Version> versions = Versions(context).list(request.pipeline);
    if (versions.empty())
        return Versions(context).create(request);
    const Version& newest = versions.front();
    if (newest.pipelineTemplate == request.pipelineTemplate && newest.catalogs == request.catalogs
        && newest.runtimeConfig == request.runtimeConfig)
        return newest;

    // Whoever edits a workflow and runs it again still wants the levels that they set to find the fault.
    Version created = Versions(context).create(request);
    auto transaction = context.store.write();
    LogLevelRepository levels(transaction);
    levels.replace(created.id, levels.of(newest.id));
    transaction.commit();
    return created;
}

Version prepareVersion(Context context, const ProjectId& project, const RunRequest& request, bool packageStays)
{
    Projects(context).find(project.text());
    const OpenPackage package(request.package, "pipeline.yaml", {});
    const Workflow& workflow = package.workflow();
    bindParameters(workflow, request.runtimeConfig);

    const Workspace& workspace = context.store.workspace();
    const FileLock lock = FileLock::take(packagesLockFile(workspace));
    // The data in an archive or an example has no folder to be linked in, so the workspace keeps a copy of the whole.
    QString dataFolder = package.source().folder();
    if (PackageStore packages(workspace); !packageStays || package.source().isTemporary())
        dataFolder = packages.folderOf(packages.add(dataFolder, {}));
    const std::vector<Feed> feeds = feedsOf(package, dataFolder, request.inputs);

    CatalogMaker catalogs(context, project);
    VersionRequest version{.runtimeConfig = request.runtimeConfig};
    try {
        QStringList data;
        for (const Feed& feed : feeds) {
            const QString& inputId = feed.input->catalogId;
            version.catalogs.inputs[inputId] = catalogs.need(workflow.name + '-' + inputId);
            catalogs.fill(version.catalogs.inputs[inputId], feed);
            data << feed.patterns;
        }
        version.catalogs.output = catalogs.need(workflow.name);
        std::tie(version.pipeline, version.pipelineTemplate) =
            definitionsFor(context, project, package, package.store(workspace, data));
    } catch (const Error&) {
        catalogs.takeBack();
        throw;
    }
    return versionFor(context, version);
}

} // namespace

Version QuickStart::prepare(const ProjectId& project, const RunRequest& request)
{
    return prepareVersion(m_context, project, request, true);
}

Version QuickStart::prepareExample(const ProjectId& project, const QString& name)
{
    const ScratchFolder folder(m_context.store.workspace().stagingFolder() + '/' + JobId::generate().text());
    copyExample(name, folder.path());
    return prepareVersion(m_context, project, {folder.path()}, false);
}

} // namespace penstock
