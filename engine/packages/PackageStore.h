#pragma once

#include "engine/store/Workspace.h"
#include "engine/system/Files.h"

#include <QStringList>

#include <memory>

namespace penstock {

/// The files of a package that a user names, as a folder: that folder itself, or an archive unpacked to a temporary
/// one.
class PackageSource {
public:
    /// Takes a folder, or a zip or tar archive. Throws Invalid.
    explicit PackageSource(const QString& path);

    /// Where the files are. An archive that holds only one folder is taken to mean that folder.
    const QString& folder() const { return m_folder; }
    /// Whether `folder()` goes when this does.
    bool isTemporary() const { return m_unpacked != nullptr; }

private:
    std::unique_ptr<ScratchFolder> m_unpacked;
    QString m_folder;
};

struct PackageFile {
    QString path; ///< Inside the package.
    qint64 bytes = 0;
};

/// The workspace's packages: read-only folders, each named by the SHA-256 of its files.
class PackageStore {
public:
    explicit PackageStore(const Workspace& workspace);

    /// Stores the files of `folder` durably, unless they are there already. Leaves out `.git`, `deploy.yaml`, what
    /// `.penstockignore` lists, the workspace itself and the given files. Throws Invalid.
    PackageId add(const QString& folder, const QStringList& leftOutFiles);
    /// The ID that `add` would give.
    PackageId idOf(const QString& folder, const QStringList& leftOutFiles) const;
    /// Whether it is there, with the files that its ID stands for.
    bool holds(const PackageId& package) const;
    void remove(const PackageId& package);

    QString folderOf(const PackageId& package) const;
    std::vector<PackageFile> files(const PackageId& package) const;

private:
    std::vector<PackageFile> filesToStore(const QString& folder, const QStringList& leftOutFiles) const;

    Workspace m_workspace;
};

/// Copies a folder's files, keeping which can be executed, as files that may be changed.
void copyPackage(const QString& fromFolder, const QString& toFolder);

} // namespace penstock
