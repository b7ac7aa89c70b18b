#include "engine/store/Store.h"

#include "engine/system/Files.h"

#include <QDir>

#include <fcntl.h>
#include <sys/stat.h>

namespace penstock {
namespace {

constexpr size_t maxIdleConnections = 4;

bool holdsData(const Workspace& workspace)
{
    return !QDir(workspace.packagesFolder()).entryList({QString(64, '?')}).isEmpty()
        || !QDir(workspace.catalogsFolder()).entryList({"*-" + QString(16, '?')}).isEmpty();
}

} // namespace

Transaction::Transaction(Store& store, std::optional<FileLock> writeLock)
    : m_store(store)
    , m_writeLock(std::move(writeLock))
    , m_connection(store.borrow())
{
    execute(m_writeLock ? "begin immediate" : "begin");
}

Transaction::~Transaction()
{
    m_connection->rollBack();
    m_store.giveBack(std::move(m_connection));
}

const Workspace& Transaction::workspace() const
{
    return m_store.workspace();
}

void Transaction::commit()
{
    execute("commit");
    m_writeLock.reset();
    ::utimensat(AT_FDCWD, QFile::encodeName(m_store.workspace().changeFile()), nullptr, 0);
}

Statement Transaction::query(const QString& sql, const Cells& values)
{
    return {m_connection->prepare(sql), values};
}

qint64 Transaction::execute(const QString& sql, const Cells& values)
{
    for (Statement rows = query(sql, values); rows.next();) {}
    return m_connection->changedRows();
}

Store::Store(const Workspace& workspace)
    : m_workspace(workspace)
{
    migrate();
}

Transaction Store::read()
{
    return {*this, std::nullopt};
}

Transaction Store::write()
{
    // SQLite before 3.51.3 can damage a database when a checkpoint races a write. Checkpoints happen in commits, so
    // this lock keeps the two apart; it also queues writers without SQLite's sleeping.
    return {*this, FileLock::take(m_workspace.lockFile("write"))};
}

void Store::copyTo(const QString& file)
{
    auto connection = borrow();
    Statement(connection->prepare("vacuum into ?"), {file}).next();
    giveBack(std::move(connection));
    SqliteConnection(file).runScript("pragma journal_mode = wal");
}

std::unique_ptr<SqliteConnection> Store::borrow()
{
    if (const std::lock_guard lock(m_mutex); !m_idle.empty()) {
        auto connection = std::move(m_idle.back());
        m_idle.pop_back();
        return connection;
    }
    return std::make_unique<SqliteConnection>(m_workspace.databaseFile());
}

void Store::giveBack(std::unique_ptr<SqliteConnection> connection)
{
    const std::lock_guard lock(m_mutex);
    if (m_idle.size() < maxIdleConnections)
        m_idle.push_back(std::move(connection));
}

void Store::migrate()
{
    const QFileInfoList migrations = QDir(":/migrations").entryInfoList(QDir::Files, QDir::Name);
    const auto applied = [&](SqliteConnection& connection) {
        Statement row(connection.prepare("pragma user_version"), {});
        row.next();
        const auto count = row.take<qsizetype>();
        if (count > migrations.size()) {
            throw Refused(phrase("The workspace {} was written by a newer Penstock (format {}; this one reads up to "
                                 "{}). Upgrade Penstock to open it.",
                                 m_workspace.folder(), count, migrations.size()));
        }
        return count;
    };

    auto connection = borrow();
    if (applied(*connection) < migrations.size()) {
        const FileLock lock = FileLock::take(m_workspace.lockFile("write"));
        if (applied(*connection) == 0 && holdsData(m_workspace)) {
            throw Failed(
                phrase("{} is damaged: it is empty, though the workspace holds data. Restore it from a backup.",
                       m_workspace.databaseFile()));
        }
        connection->runScript("pragma journal_mode = wal; begin immediate");
        for (const QFileInfo& migration : migrations.sliced(applied(*connection)))
            connection->runScript(readTextFile(migration.filePath(), migration.fileName()).toUtf8());
        connection->runScript(phrase("pragma user_version = {}; commit", migrations.size()).toUtf8());
    }
    giveBack(std::move(connection));
}

} // namespace penstock
