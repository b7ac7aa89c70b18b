#include "engine/packages/PackageStore.h"

#include "engine/packages/Archive.h"
#include "engine/packages/IgnoreRules.h"
#include "engine/packages/PackageLimits.h"
#include "engine/system/FileLock.h"

#include <QCryptographicHash>
#include <QDir>
#include <QDirIterator>

#include <set>

namespace penstock {
namespace {

constexpr auto everyEntry = QDir::AllEntries | QDir::Hidden | QDir::NoDotAndDotDot;

/// Given the path inside the package, and the file or folder itself.
using LeaveOut = std::function<bool(const QString&, const QFileInfo&)>;

/// Sorted by path. Links are followed to files, never to folders.
std::vector<PackageFile> filesUnder(const QString& root, const LeaveOut& leaveOut = {})
{
    std::vector<PackageFile> files;
    PackageTally tally(root);
    QStringList prefixes{QString()};
    while (!prefixes.isEmpty()) {
        const QString prefix = prefixes.takeLast();
        const QFileInfo folder(root + '/' + prefix);
        if (!folder.isDir() || !folder.isReadable())
            throw Invalid({folder.filePath()}, "Cannot read the folder.");
        for (QDirIterator entries(folder.filePath(), everyEntry); entries.hasNext();) {
            const QFileInfo entry = entries.nextFileInfo();
            const QString path = prefix + entry.fileName();
            if (leaveOut && leaveOut(path, entry))
                continue;
            if (entry.isFile()) {
                tally.add(entry.size());
                files.push_back({path, entry.size()});
            } else if (entry.isDir() && !entry.isSymLink()) {
                prefixes << path + '/';
            }
        }
    }
    std::ranges::sort(files, std::less<>(), &PackageFile::path);
    return files;
}

/// A file of a package, open for reading.
class SourceFile : public QFile {
public:
    SourceFile(const QString& folder, const PackageFile& file)
        : QFile(folder + '/' + file.path)
    {
        if (!open(QIODevice::ReadOnly))
            throwUnreadable();
    }

    bool isExecutable() const { return permissions().testFlag(ExeOwner); }

    void forEachBlock(const std::function<void(const QByteArray&)>& use)
    {
        for (QByteArray block; !(block = read(1 << 16)).isEmpty();)
            use(block);
        if (error() != NoError)
            throwUnreadable();
    }

private:
    [[noreturn]] void throwUnreadable() const
    {
        throw Invalid({fileName()}, phrase("Cannot read the file: {}.", errorString()));
    }
};

PackageId identify(const QString& folder, const std::vector<PackageFile>& files)
{
    QCryptographicHash whole(QCryptographicHash::Sha256);
    for (const PackageFile& file : files) {
        SourceFile source(folder, file);
        QCryptographicHash content(QCryptographicHash::Sha256);
        source.forEachBlock([&](const QByteArray& block) { content.addData(block); });
        whole.addData(file.path.toUtf8() + '\0' + (source.isExecutable() ? 'x' : '-') + content.result());
    }
    return PackageId(QString::fromLatin1(whole.result().toHex()));
}

void copyFiles(const QString& fromFolder, const std::vector<PackageFile>& files, const QString& toFolder,
               QFile::Permissions permissions)
{
    makeFolder(toFolder);
    for (const PackageFile& file : files) {
        SourceFile source(fromFolder, file);
        QFile copy(toFolder + '/' + file.path);
        makeFolder(QFileInfo(copy).path());
        if (!copy.open(QIODevice::WriteOnly | QIODevice::Unbuffered,
                       source.isExecutable() ? permissions | QFile::ExeOwner : permissions))
            throwSystemError("write", copy.fileName());
        source.forEachBlock([&](const QByteArray& block) {
            if (copy.write(block) != block.size())
                throwSystemError("write", copy.fileName());
        });
    }
}

} // namespace

PackageSource::PackageSource(const QString& path)
    : m_folder(QFileInfo(path).absoluteFilePath())
{
    const QFileInfo source(path);
    if (source.isDir())
        return;
    if (!source.isFile() || !source.isReadable())
        throw Invalid({path}, source.exists() ? "Cannot read the file." : "There is no such folder or archive.");

    m_unpacked = std::make_unique<ScratchFolder>(QDir::temp().filePath("penstock-" + PackageId::generate().text()));
    m_folder = m_unpacked->path();
    QFile::setPermissions(m_folder, QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner);
    unpackArchive(path, m_folder);

    // macOS adds these beside what is packed.
    QFileInfoList top = QDir(m_folder).entryInfoList(everyEntry);
    top.removeIf(
        [](const QFileInfo& entry) { return entry.fileName() == ".DS_Store" || entry.fileName().startsWith("._"); });
    if (top.size() == 1 && top.first().isDir())
        m_folder = top.first().filePath();
}

PackageStore::PackageStore(const Workspace& workspace)
    : m_workspace(workspace)
{
}

std::vector<PackageFile> PackageStore::filesToStore(const QString& folder, const QStringList& leftOutFiles) const
{
    const QString ignoreFile = folder + "/.penstockignore";
    const IgnoreRules rules(QFileInfo(ignoreFile).isFile() ? readTextFile(ignoreFile, ignoreFile) : QString());
    std::set<QString> leftOut{QFileInfo(m_workspace.folder()).canonicalFilePath()};
    if (leftOut.contains(QFileInfo(folder).canonicalFilePath()))
        throw Invalid({folder}, "This folder is the workspace. Keep the package in a folder of its own.");
    for (const QString& file : leftOutFiles)
        leftOut.insert(QFileInfo(QDir(folder), file).canonicalFilePath());
    return filesUnder(folder, [&](const QString& path, const QFileInfo& entry) {
        return entry.fileName() == ".git" || path == "deploy.yaml" || rules.ignores(path, entry.isDir())
            || leftOut.contains(entry.canonicalFilePath());
    });
}

PackageId PackageStore::idOf(const QString& folder, const QStringList& leftOutFiles) const
{
    return identify(folder, filesToStore(folder, leftOutFiles));
}

PackageId PackageStore::add(const QString& folder, const QStringList& leftOutFiles)
{
    const std::vector<PackageFile> files = filesToStore(folder, leftOutFiles);
    PackageId id = identify(folder, files);
    const FileLock lock = FileLock::take(m_workspace.lockFile("packages"));
    if (holds(id))
        return id;

    const QString incoming = m_workspace.packagesFolder() + "/incoming";
    QDir(incoming).removeRecursively();
    const ScratchFolder copy(incoming);
    copyFiles(folder, files, copy.path(), QFile::ReadOwner);
    // The folder may have changed meanwhile; the copy cannot.
    id = identify(copy.path(), files);
    if (!holds(id)) {
        syncTree(copy.path());
        QDir(folderOf(id)).removeRecursively();
        movePath(copy.path(), folderOf(id));
        syncPath(m_workspace.packagesFolder());
    }
    return id;
}

bool PackageStore::holds(const PackageId& package) const
{
    return QFileInfo::exists(folderOf(package)) && identify(folderOf(package), files(package)) == package;
}

void PackageStore::remove(const PackageId& package)
{
    const FileLock lock = FileLock::take(m_workspace.lockFile("packages"));
    QDir(folderOf(package)).removeRecursively();
}

QString PackageStore::folderOf(const PackageId& package) const
{
    return m_workspace.packagesFolder() + '/' + package.text();
}

std::vector<PackageFile> PackageStore::files(const PackageId& package) const
{
    return filesUnder(folderOf(package));
}

void copyPackage(const QString& fromFolder, const QString& toFolder)
{
    copyFiles(fromFolder, filesUnder(fromFolder), toFolder, QFile::ReadOwner | QFile::WriteOwner);
}

} // namespace penstock
