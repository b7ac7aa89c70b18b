#include "engine/store/Workspace.h"

#include "engine/core/Error.h"
#include "engine/system/Files.h"

#include <QDir>
#include <QStandardPaths>

#include <sys/stat.h>

namespace penstock {
namespace {

void makePrivateFolder(const QString& path)
{
    if (::mkdir(QFile::encodeName(path), S_IRWXU) != 0 && errno != EEXIST)
        throwSystemError("create", path);
}

} // namespace

Workspace::Workspace(const QString& folder)
    : m_folder(QDir::cleanPath(QDir(folder).absolutePath()))
{
    if (QFileInfo::exists(databaseFile()) && QFileInfo::exists(changeFile()))
        return;
    const QString parent = QFileInfo(m_folder).path();
    makeFolder(parent);
    makePrivateFolder(m_folder);
    if (!QFileInfo(m_folder).isDir())
        throw Invalid(phrase("The workspace {} is a file, not a folder.", m_folder));
    // A folder that holds other things keeps its mode; then each part of the workspace is private on its own.
    if (QDir(m_folder).isEmpty(QDir::AllEntries | QDir::Hidden | QDir::NoDotAndDotDot))
        QFile::setPermissions(m_folder, QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner);
    for (const char* part : {"catalogs", "packages", "secrets", "logs", "staging", "locks"})
        makePrivateFolder(m_folder + '/' + part);
    for (const QString& path : {databaseFile(), changeFile()}) {
        // Unlike opening and closing, this cannot drop the locks that SQLite holds on the file.
        if (::mknod(QFile::encodeName(path), S_IFREG | S_IRUSR | S_IWUSR, 0) != 0 && errno != EEXIST)
            throwSystemError("create", path);
    }
    syncPath(m_folder);
    syncPath(parent);
}

QString Workspace::defaultFolder()
{
    const QString chosen = qEnvironmentVariable("PENSTOCK_WORKSPACE");
    return chosen.isEmpty() ? QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation) + "/penstock"
                            : chosen;
}

} // namespace penstock
