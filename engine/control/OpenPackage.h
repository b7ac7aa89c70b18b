#pragma once

#include "engine/control/Templates.h"
#include "engine/definition/Workflow.h"

namespace penstock {

/// A package that a user names, with its workflow read and checked. Nothing is stored until `store`.
class OpenPackage {
public:
    /// Takes a folder, an archive, or a workflow file, which is then the entry point and its folder the package.
    OpenPackage(const QString& path, const QString& entryPoint, const QStringList& inputCatalogIds);

    const Workflow& workflow() const { return m_workflow; }
    const QString& entryPoint() const { return m_entryPoint; }
    const QStringList& inputCatalogIds() const { return m_inputCatalogIds; }
    const PackageSource& source() const { return m_source; }

    /// Stores the package without its input data: what the workflow's `files` and the absolute `otherData` match.
    PackageId store(const Workspace& workspace, const QStringList& otherData = {}) const;
    /// The ID that `store` would give.
    PackageId identify(const Workspace& workspace, const QStringList& otherData) const;

private:
    QStringList dataFiles(const Workspace& workspace, QStringList patterns) const;

    PackageSource m_source;
    QString m_entryPoint;
    Workflow m_workflow;
    QStringList m_inputCatalogIds;
};

/// The package that a path stands for: itself, or the folder of a workflow file.
QString packageAt(const QString& path);

/// Held from storing a package until a template refers to it, and while an unused package is removed.
QString packagesLockFile(const Workspace& workspace);

} // namespace penstock
