#include "engine/control/Housekeeping.h"

#include "engine/catalog/CatalogStorage.h"
#include "engine/control/Catalogs.h"
#include "engine/logging/JobLog.h"
#include "engine/runtime/KeptResults.h"
#include "engine/store/RetentionRepository.h"
#include "engine/store/TickRepository.h"
#include "engine/system/Files.h"

#include <QDirIterator>

namespace penstock {
namespace {

constexpr qint64 rowsPerTransaction = 500;
/// A folder or lock file is made a moment before it is locked.
constexpr std::chrono::minutes timeToLock(1);

class Cleaner {
public:
    Cleaner(Context context, std::stop_token stop)
        : m_context(context)
        , m_workspace(context.store.workspace())
        , m_storage(context.store, context.clock)
        , m_stop(std::move(stop))
        , m_now(context.clock.now())
    {
    }

    CleanUp run(const Retention& retention)
    {
        if (retention.jobs)
            removeJobs(m_now - *retention.jobs);
        if (retention.logs)
            removeLogs(m_now - *retention.logs);
        for (const Catalog& catalog : Catalogs(m_context).list({})) {
            if (retention.catalogVersions && !m_stop.stop_requested())
                m_removed.catalogVersions += m_storage.expireVersions(catalog.hrn, m_now - *retention.catalogVersions);
        }
        removeExpiredFiles();
        forEachOld(m_workspace.stagingFolder(), "*", timeToLock,
                   [&](const QFileInfo& entry) { removeIfAbandoned(entry); });
        forEachOld(m_workspace.lockFile({}), "owner-*", timeToLock, [](const QFileInfo& entry) {
            if (!FileLock::isHeld(entry.filePath()))
                QFile::remove(entry.filePath());
        });
        return m_removed;
    }

private:
    void forEachOld(const QString& folder, const QString& pattern, Duration age,
                    const std::function<void(const QFileInfo&)>& visit)
    {
        QDirIterator entries(folder, {pattern}, QDir::AllEntries | QDir::NoDotAndDotDot);
        while (entries.hasNext() && !m_stop.stop_requested()) {
            if (const QFileInfo entry = entries.nextFileInfo(); toTime(entry.lastModified()) <= m_now - age)
                visit(entry);
        }
    }

    std::optional<Time> endOfUse(const JobId& job)
    {
        auto transaction = m_context.store.read();
        return RetentionRepository(transaction).endOfUse(job);
    }

    void removeJobs(Time before)
    {
        for (bool more = true; more && !m_stop.stop_requested();) {
            auto transaction = m_context.store.write();
            const std::vector<JobId> jobs = RetentionRepository(transaction).removeJobs(before, rowsPerTransaction);
            more = std::ssize(jobs) == rowsPerTransaction;
            if (!more) {
                RetentionRepository(transaction).removeAlerts(before);
                TickRepository(transaction).removeSkippedBefore(before);
            }
            transaction.commit();
            for (const JobId& job : jobs)
                removeJobLog(m_workspace.logFile(job));
            m_removed.jobs += std::ssize(jobs);
        }
    }

    void removeLogs(Time before)
    {
        forEachOld(QFileInfo(m_workspace.logFile({})).path(), "*.log", m_now - before, [&](const QFileInfo& log) {
            if (endOfUse(JobId(log.baseName())) <= before) {
                removeJobLog(log.filePath());
                ++m_removed.logs;
            }
        });
    }

    void removeExpiredFiles()
    {
        while (!m_stop.stop_requested()) {
            std::vector<QString> paths;
            {
                auto look = m_context.store.read();
                paths = RetentionRepository(look).expiredFiles(rowsPerTransaction);
            }
            if (paths.empty())
                return;
            for (const QString& path : paths) {
                const QFileInfo file(m_workspace.folder() + '/' + path);
                if (!QFile::remove(file.filePath()) && file.exists())
                    throwSystemError("remove", file.filePath());
                QDir().rmdir(file.path());
            }
            auto transaction = m_context.store.write();
            for (const QString& path : paths)
                RetentionRepository(transaction).forgetExpiredFile(path);
            transaction.commit();
        }
    }

    void removeIfAbandoned(const QFileInfo& folder)
    {
        const QString name = folder.fileName();
        if (name.startsWith(KeptResults::folderPrefix)) {
            if (endOfUse(JobId(name.mid(qstrlen(KeptResults::folderPrefix)))) > m_now - KeptResults::lifetime)
                return;
        } else if (ScratchFolder::isInUse(folder.filePath()) || endOfUse(JobId(name)) == Time::max()) {
            return;
        } else {
            discardUncommitted(name);
        }
        m_removed.stagingFolders += QDir(folder.filePath()).removeRecursively();
    }

    /// Work that crashed between placing its files and committing them left them under its staging folder's name.
    void discardUncommitted(const QString& batch)
    {
        auto transaction = m_context.store.read();
        for (const Catalog& catalog : Catalogs(m_context).list({})) {
            const QString folder = QDir(m_workspace.folder()).relativeFilePath(m_storage.folderOf(catalog.hrn));
            if (!RetentionRepository(transaction).hasFilesIn(folder + '/' + batch))
                m_storage.discard(catalog.hrn, batch);
        }
    }

    Context m_context;
    const Workspace& m_workspace;
    CatalogStorage m_storage;
    const std::stop_token m_stop;
    const Time m_now;
    CleanUp m_removed;
};

} // namespace

Retention Housekeeping::retention()
{
    auto transaction = m_context.store.read();
    return RetentionRepository(transaction).periods();
}

void Housekeeping::setRetention(const Retention& retention)
{
    auto transaction = m_context.store.write();
    RetentionRepository(transaction).setPeriods(retention);
    transaction.commit();
}

CleanUp Housekeeping::cleanUp(const std::stop_token& stop)
{
    return Cleaner(m_context, stop).run(retention());
}

QString cleanUpInWords(const CleanUp& removed)
{
    QStringList parts;
    for (const auto& [count, noun] : {std::pair{removed.jobs, "job"},
                                      {removed.logs, "log"},
                                      {removed.catalogVersions, "catalog version"},
                                      {removed.stagingFolders, "staging folder"}}) {
        if (count > 0)
            parts << counted(count, noun);
    }
    return parts.isEmpty() ? "There was nothing to remove." : phrase("Removed {}.", listed(parts));
}

} // namespace penstock
