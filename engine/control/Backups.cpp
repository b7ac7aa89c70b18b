#include "engine/control/Backups.h"

#include "engine/catalog/CatalogStorage.h"
#include "engine/catalog/StoredTables.h"
#include "engine/control/Catalogs.h"
#include "engine/control/OpenPackage.h"
#include "engine/store/Inventory.h"

#include <QDirIterator>
#include <QLocale>

namespace penstock {
namespace {

/// Copies files between two workspaces, by their paths within them.
class WorkspaceCopier {
public:
    WorkspaceCopier(const Workspace& from, const Workspace& to, std::stop_token stop)
        : m_from(from.folder())
        , m_to(to.folder())
        , m_stop(std::move(stop))
    {
    }

    void copyFile(const QString& path, bool mayBeGone = false) const
    {
        if (m_stop.stop_requested())
            throw Canceled();
        QFile file(m_from.filePath(path));
        makeFolder(QFileInfo(m_to.filePath(path)).path());
        if (!file.copy(m_to.filePath(path)) && (!mayBeGone || file.exists()))
            throw Failed(phrase("Cannot copy {}: {}.", file.fileName(), file.errorString()));
    }

    /// Files that are removed meanwhile are left out.
    void copyFolder(const QString& folder) const
    {
        for (QDirIterator files(folder, QDir::Files | QDir::Hidden, QDirIterator::Subdirectories); files.hasNext();)
            copyFile(m_from.relativeFilePath(files.next()), true);
    }

private:
    QDir m_from;
    QDir m_to;
    std::stop_token m_stop;
};

void checkBackupFolder(const QFileInfo& target, const Workspace& workspace)
{
    if (target.exists()
        && !(target.isDir() && QDir(target.filePath()).isEmpty(QDir::AllEntries | QDir::Hidden | QDir::NoDotAndDotDot)))
        throw Refused(phrase("{} exists already. Give a folder that is new or empty.", target.filePath()));
    if (!target.dir().exists())
        throw Invalid(phrase("There is no folder {}.", target.path()));
    if ((target.dir().canonicalPath() + '/').startsWith(QDir(workspace.folder()).canonicalPath() + '/'))
        throw Invalid("A backup cannot be inside the workspace. Give a folder outside it.");
}

void countFile(WorkspaceTally& tally, const DataFile& file, const Backups::Progress& progress)
{
    ++tally.dataFiles;
    tally.dataBytes += file.bytes;
    if (progress)
        progress(tally);
}

std::optional<QString> problemOf(DuckConnection& connection, const QString& path, const DataFile& recorded)
{
    const QFileInfo file(path);
    if (!file.exists())
        return "it is missing.";
    if (file.size() != recorded.bytes)
        return phrase("it has {}, not {}.", counted(file.size(), "byte"), grouped(recorded.bytes));
    try {
        if (const qint64 rows = decodeParquet(connection, path); rows != recorded.rows)
            return phrase("it has {}, not {}.", counted(rows, "row"), grouped(recorded.rows));
    } catch (const Failed& error) {
        return "it is damaged. " + error.message();
    }
    return std::nullopt;
}

/// Keeps every version of every catalog from expiring.
std::vector<FileLock> leaseEverything(Context context)
{
    std::vector<FileLock> leases;
    for (const Catalog& catalog : Catalogs(context).list({}))
        leases.push_back(CatalogStorage(context.store, context.clock).lease(catalog.hrn, 0));
    return leases;
}

void checkContents(Store& store, WorkspaceCheck& result, const std::stop_token& stop, const Backups::Progress& progress)
{
    const Workspace& workspace = store.workspace();
    const auto leases = leaseEverything({store, Clock()});
    auto transaction = store.read();
    Inventory inventory(transaction);
    for (const QString& fault : inventory.faults())
        result.problems << "penstock.db: " + fault;
    for (const PackageId& package : inventory.packages()) {
        ++result.packages;
        if (!PackageStore(workspace).holds(package))
            result.problems << phrase("packages/{}: it is missing, or its files have changed.", package.text());
    }
    DuckDatabase database({});
    DuckConnection connection(database, stop);
    inventory.visitTableFiles([&](const DataFile& file) {
        if (stop.stop_requested())
            throw Canceled();
        const auto problem = problemOf(connection, workspace.folder() + '/' + file.path, file);
        if (problem && result.problems.size() < WorkspaceCheck::maxProblems)
            result.problems << file.path + ": " + *problem;
        countFile(result, file, progress);
    });
}

} // namespace

QString WorkspaceTally::inWords() const
{
    return phrase("{} ({}) and {}", counted(dataFiles, "data file"),
                  QLocale::c().formattedDataSize(dataBytes, 1, QLocale::DataSizeSIFormat),
                  counted(packages, "package"));
}

WorkspaceTally Backups::backUp(const QString& folder, const std::stop_token& stop, const Progress& progress)
{
    const Workspace& workspace = m_context.store.workspace();
    const QFileInfo target(QDir::cleanPath(QDir(folder).absolutePath()));
    checkBackupFolder(target, workspace);
    const ScratchFolder partial(phrase("{}.partial-{}", target.filePath(), JobId::generate().brief()));
    const Workspace copy(partial.path());
    const WorkspaceCopier copier(workspace, copy, stop);
    const auto leases = leaseEverything(m_context);
    WorkspaceTally tally;
    {
        std::optional<FileLock> packagesStay = FileLock::take(packagesLockFile(workspace));
        m_context.store.copyTo(copy.databaseFile());
        Store copied(copy);
        auto transaction = copied.read();
        for (const PackageId& package : Inventory(transaction).packages()) {
            copier.copyFolder(PackageStore(workspace).folderOf(package));
            ++tally.packages;
        }
        packagesStay.reset();
        Inventory(transaction).visitTableFiles([&](const DataFile& file) {
            copier.copyFile(file.path);
            countFile(tally, file, progress);
        });
    }
    copier.copyFolder(workspace.secretsFolder());
    copier.copyFolder(QFileInfo(workspace.logFile({})).path());
    syncTree(partial.path());
    movePath(partial.path(), target.filePath());
    syncPath(target.path());
    return tally;
}

WorkspaceCheck Backups::check(const QString& folder, const std::stop_token& stop, const Progress& progress)
{
    if (!QFileInfo::exists(folder + "/penstock.db"))
        throw NotFound(phrase("{} is not a workspace: it has no penstock.db.", folder));
    WorkspaceCheck result;
    if (QFileInfo(folder + "/penstock.db").size() == 0) {
        result.problems << "penstock.db: it is empty.";
        return result;
    }
    try {
        Store store{Workspace(folder)};
        checkContents(store, result, stop, progress);
    } catch (const Failed& error) {
        result.problems << error.message();
    }
    return result;
}

} // namespace penstock
