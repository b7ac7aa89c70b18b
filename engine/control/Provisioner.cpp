#include "engine/control/Provisioner.h"

#include "engine/catalog/CatalogStorage.h"
#include "engine/catalog/LinkedFiles.h"
#include "engine/control/Catalogs.h"
#include "engine/control/JobLifecycle.h"
#include "engine/control/Projects.h"
#include "engine/store/LogLevelRepository.h"
#include "engine/store/PipelineRepository.h"
#include "engine/store/TemplateRepository.h"
#include "engine/store/VersionRepository.h"

#include <QDir>

namespace penstock {
namespace {

QString tableOf(const Input& input)
{
    return input.catalogId + '.' + input.layer;
}

} // namespace

Provisioner::Provisioner(Context context, ProjectId project, const OpenPackage& package, Request request)
    : m_context(context)
    , m_project(std::move(project))
    , m_package(package)
    , m_request(std::move(request))
{
}

Version Provisioner::provide()
{
    const DeployConfig& config = m_request.config;
    const Workflow& workflow = m_package.workflow();
    Projects(m_context).find(m_project.text());
    Templates(m_context).environment(config.environment);
    bindParameters(workflow, config.parameters);

    const Workspace& workspace = m_context.store.workspace();
    const FileLock lock = FileLock::take(packagesLockFile(workspace));
    VersionRequest version{.runtimeConfig = config.parameters};
    try {
        for (const auto& [inputId, catalog] : config.inputCatalogs)
            version.catalogs.inputs[inputId] = needCatalog(catalog, true);
        QStringList data;
        for (const Feed& feed : feeds()) {
            const QString& inputId = feed.input->catalogId;
            if (config.inputCatalogs.contains(inputId))
                continue;
            version.catalogs.inputs[inputId] = needCatalog(workflow.name + '-' + inputId, false);
            fill(version.catalogs.inputs[inputId], feed);
            data << feed.patterns;
        }
        version.catalogs.output =
            needCatalog(config.outputCatalog.isEmpty() ? workflow.name : config.outputCatalog, false);
        needDefinitions(version,
                        m_request.dryRun ? m_package.identify(workspace, data) : m_package.store(workspace, data));
    } catch (const Error&) {
        for (const Hrn& catalog : m_request.dryRun ? std::set<Hrn>() : m_newCatalogs)
            Catalogs(m_context).remove(m_project, catalog);
        throw;
    }
    return needVersion(version);
}

std::optional<Version> Provisioner::activeVersion() const
{
    auto transaction = m_context.store.read();
    const auto pipeline = PipelineRepository(transaction).named(m_project, m_package.workflow().name);
    const auto current = pipeline ? VersionRepository(transaction).current(pipeline->id) : std::nullopt;
    return current && current->state != VersionState::Ready ? current : std::nullopt;
}

void Provisioner::refuseToDisturb(const Version& active, const char* difference) const
{
    throw Refused(phrase("Version {} of {} is {}, with {}. Wait for it, cancel it, or try this in another workspace.",
                         active.number, m_package.workflow().name, word(active.state), difference));
}

std::vector<Provisioner::Feed> Provisioner::feeds()
{
    // The data in an archive or an example has no folder to be linked in, so the workspace keeps a copy of the whole.
    QString folder = m_package.source().folder();
    if (PackageStore packages(m_context.store.workspace()); !m_request.packageStays || m_package.source().isTemporary())
        folder = packages.folderOf(m_request.dryRun ? packages.idOf(folder, {}) : packages.add(folder, {}));

    std::vector<Feed> all;
    QStringList tables;
    for (const Input& input : m_package.workflow().inputs) {
        all.push_back({&input, patternsFrom(folder, input.files)});
        tables << tableOf(input);
    }
    for (const auto& [table, patterns] : m_request.inputFiles) {
        const auto feed = std::ranges::find_if(all, [&, &name = table](const Feed& candidate) {
            return tableOf(*candidate.input).compare(name, Qt::CaseInsensitive) == 0;
        });
        if (feed == all.end())
            throw Invalid(phrase("The workflow has no input {} under `inputs:`.{}", table, didYouMean(table, tables)));
        if (!patterns.isEmpty())
            feed->patterns = patternsFrom(QDir::currentPath(), patterns);
    }
    return all;
}

Hrn Provisioner::needCatalog(const QString& idOrHrn, bool mayBeLinked)
{
    Catalogs catalogs(m_context);
    std::vector<Catalog> visible = catalogs.list(m_project);
    std::stable_partition(visible.begin(), visible.end(),
                          [&](const Catalog& catalog) { return catalog.project == m_project; });
    for (const Catalog& catalog : visible) {
        const bool mayGoById = mayBeLinked || catalog.project == m_project;
        if (catalog.hrn.text() == idOrHrn || (mayGoById && catalog.hrn.resource() == idOrHrn))
            return catalog.hrn;
    }
    // HRNs are unique in the workspace, so each project has a realm, and two can run the same package.
    const QString realm = m_project == defaultProject() ? QString() : m_project.text();
    Hrn hrn = Hrn::parseCatalog(idOrHrn.contains(':') ? idOrHrn : phrase("hrn:local:data::{}:{}", realm, idOrHrn));
    if (!m_request.dryRun)
        catalogs.create(m_project, hrn);
    if (m_newCatalogs.insert(hrn).second)
        m_changes << "Create the catalog " + hrn.resource();
    return hrn;
}

void Provisioner::fill(const Hrn& catalog, const Feed& feed)
{
    const Input& input = *feed.input;
    CatalogSnapshot recorded;
    if (!m_newCatalogs.contains(catalog))
        recorded = CatalogStorage(m_context.store, m_context.clock).snapshot(catalog, std::nullopt, QStringList());
    const Layer* layer = recorded.layer(input.layer);
    if (feed.patterns.isEmpty()) {
        if (!layer && m_request.runsAtOnce) {
            throw Invalid(input.where,
                          phrase("The input {0} has no files. Name them under `files:`, or with --input {0}=PATTERN.",
                                 tableOf(input)));
        }
        return;
    }
    if (m_request.runsAtOnce)
        filesOfEach(feed.patterns, m_context.store.workspace().folder());
    const bool differs = !layer || layer->patterns != feed.patterns || layer->settings != input.settings;
    if (const auto active = differs && layer && m_request.runsAtOnce ? activeVersion() : std::nullopt)
        refuseToDisturb(*active, "other input files");
    if (differs)
        m_changes << phrase("Link {} to {}", tableOf(input), listed(feed.patterns));
    if (!m_request.dryRun && (differs || m_request.runsAtOnce))
        Catalogs(m_context).link(m_project, {catalog, input.layer, feed.patterns, input.settings});
}

void Provisioner::needDefinitions(VersionRequest& version, const PackageId& package)
{
    const Workflow& workflow = m_package.workflow();
    const QString& environment = m_request.config.environment;
    const Time now = m_context.clock.now();
    auto transaction = m_context.store.write();
    auto pipeline = PipelineRepository(transaction).named(m_project, workflow.name);
    if (!pipeline) {
        pipeline = Pipeline{PipelineId::generate(), m_project, workflow.name, workflow.description, now};
        PipelineRepository(transaction).add(*pipeline);
        m_changes << "Create the pipeline " + workflow.name;
    }
    std::vector<Template> templates = TemplateRepository(transaction).ofPackage(package);
    std::erase_if(templates, [&](const Template& other) {
        return other.project != m_project || other.name != workflow.name || other.environment != environment
            || other.entryPoint != m_package.entryPoint() || other.inputCatalogIds != m_package.inputCatalogIds()
            || !other.defaultRuntimeConfig.empty() || other.defaultCluster != ClusterConfiguration();
    });
    if (templates.empty()) {
        templates.push_back({TemplateId::generate(), m_project, workflow.name, workflow.description, now, environment,
                             package, m_package.entryPoint(), m_package.inputCatalogIds()});
        TemplateRepository(transaction).add(templates.back());
        m_changes << "Create a template from the package";
    }
    version.pipeline = pipeline->id;
    version.pipelineTemplate = templates.front().id;
    if (m_request.dryRun)
        return;
    checkCatalogs(transaction, templates.front(), version.catalogs);
    transaction.commit();
}

Version Provisioner::needVersion(const VersionRequest& request)
{
    const std::vector<Version> versions = Versions(m_context).list(request.pipeline);
    for (const Version& version : versions) {
        // Once no version is active, it is the newest that a trigger runs.
        const bool staysActive =
            version.state != VersionState::Ready && (m_request.runsAtOnce || m_request.config.schedule);
        const bool isInUse = staysActive || &version == &versions.front();
        if (isInUse && version.pipelineTemplate == request.pipelineTemplate && version.catalogs == request.catalogs
            && version.runtimeConfig == request.runtimeConfig)
            return version;
    }
    m_changes << "Create a version";
    if (m_request.dryRun)
        return {.id = VersionId::generate(), .pipeline = request.pipeline, .catalogs = request.catalogs};

    Version created = Versions(m_context).create(request);
    if (!versions.empty()) {
        // Whoever edits a workflow and runs it again still wants the levels that they set to find the fault.
        auto transaction = m_context.store.write();
        LogLevelRepository levels(transaction);
        levels.replace(created.id, levels.of(versions.front().id));
        transaction.commit();
    }
    return created;
}

} // namespace penstock
