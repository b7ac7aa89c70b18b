#include "engine/control/OpenPackage.h"

#include "engine/catalog/LinkedFiles.h"
#include "engine/core/Names.h"
#include "engine/workflow/LoadWorkflow.h"

#include <QDir>

namespace penstock {
namespace {

bool isWorkflowFile(const QString& path)
{
    const QFileInfo file(path);
    return file.isFile() && QStringList{"yaml", "yml"}.contains(file.suffix(), Qt::CaseInsensitive);
}

} // namespace

QString packageAt(const QString& path)
{
    return isWorkflowFile(path) ? QFileInfo(path).absolutePath() : path;
}

OpenPackage::OpenPackage(const QString& path, const QString& entryPoint, const QStringList& inputCatalogIds)
    : m_source(packageAt(path))
    , m_entryPoint(isWorkflowFile(path) ? QFileInfo(path).fileName() : entryPoint)
    , m_workflow(loadWorkflow(m_source.folder(), m_entryPoint))
    , m_inputCatalogIds(inputCatalogIdsOf(m_workflow) + inputCatalogIds)
{
    m_inputCatalogIds.removeDuplicates();
    for (const QString& inputId : inputCatalogIds)
        checkIdentifier("input catalog ID", inputId);
    checkWorkflow(m_workflow, inputCatalogIds);
}

QStringList OpenPackage::dataFiles(const Workspace& workspace, QStringList patterns) const
{
    for (const Input& input : m_workflow.inputs)
        patterns << patternsFrom(m_source.folder(), input.files);
    return matchingFiles(patterns, workspace.folder());
}

PackageId OpenPackage::identify(const Workspace& workspace, const QStringList& otherData) const
{
    return PackageStore(workspace).idOf(m_source.folder(), dataFiles(workspace, otherData));
}

PackageId OpenPackage::store(const Workspace& workspace, const QStringList& otherData) const
{
    PackageStore packages(workspace);
    PackageId package = packages.add(m_source.folder(), dataFiles(workspace, otherData));
    try {
        loadWorkflow(packages.folderOf(package), m_entryPoint);
    } catch (const Invalid& error) {
        throw Invalid(phrase("{} The package leaves out input data and what .penstockignore lists.", error.message()));
    }
    return package;
}

QString packagesLockFile(const Workspace& workspace)
{
    return workspace.lockFile("package-users");
}

} // namespace penstock
