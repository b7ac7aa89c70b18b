#include "engine/catalog/CatalogStorage.h"

#include "engine/catalog/LinkedFiles.h"
#include "engine/core/Names.h"
#include "engine/store/CatalogRepository.h"
#include "engine/store/LayerRepository.h"
#include "engine/store/RetentionRepository.h"
#include "engine/system/Files.h"

#include <QCryptographicHash>
#include <QDir>
#include <QRegularExpression>

namespace penstock {
namespace {

bool isAmong(const Layer& layer, const std::optional<QStringList>& only)
{
    return !only || only->contains(layer.name, Qt::CaseInsensitive);
}

/// The linked layers whose files are no longer as pinned, with their files as they are now.
std::vector<Layer> rescan(const CatalogSnapshot& catalog, const std::optional<QStringList>& only,
                          const Workspace& workspace)
{
    std::vector<Layer> differing;
    for (const Layer& layer : catalog.layers) {
        if (layer.kind != LayerKind::Linked || !isAmong(layer, only))
            continue;
        auto files = pinFiles(matchingFiles(layer.patterns, workspace.folder()), layer.content.files);
        if (files != layer.content.files)
            differing.emplace_back(layer).content.files = std::move(files);
    }
    return differing;
}

} // namespace

CatalogStorage::CatalogStorage(Store& store, const Clock& clock)
    : m_store(store)
    , m_clock(clock)
{
}

CatalogSnapshot CatalogStorage::read(Transaction& transaction, const Hrn& catalog, std::optional<qint64> version,
                                     const std::optional<QStringList>& only)
{
    const Catalog stored = CatalogRepository(transaction).get(catalog);
    const qint64 newest = stored.version;
    if (version)
        CatalogRepository(transaction).checkHasVersion(stored, *version);
    LayerRepository layers(transaction, m_store.workspace());
    CatalogSnapshot result{catalog, version.value_or(newest), layers.at(catalog, version.value_or(newest))};
    for (Layer& layer : result.layers) {
        if (isAmong(layer, only))
            layer.content.files = layers.files(catalog, layer);
    }
    return result;
}

CatalogSnapshot CatalogStorage::snapshot(const Hrn& catalog, std::optional<qint64> version,
                                         const std::optional<QStringList>& only)
{
    auto transaction = m_store.read();
    return read(transaction, catalog, version, only);
}

CatalogSnapshot CatalogStorage::pinNewest(const Hrn& catalog, const std::optional<QStringList>& only)
{
    const CatalogSnapshot before = [&] {
        auto transaction = m_store.read();
        return read(transaction, catalog, std::nullopt, only);
    }();
    // Files are looked at outside the write lock, which everyone else waits for.
    std::vector<Layer> scanned = rescan(before, only, m_store.workspace());
    if (scanned.empty())
        return before;

    auto transaction = m_store.write();
    LayerRepository layers(transaction, m_store.workspace());
    const CatalogSnapshot current = read(transaction, catalog, std::nullopt, QStringList());
    std::optional<qint64> version;
    for (Layer& layer : scanned) {
        const Layer* recorded = current.layer(layer.name);
        if (!recorded || recorded->changedInVersion != layer.changedInVersion)
            continue; // Someone else has scanned it meanwhile.
        const std::vector<DataFile>& pinned = before.layer(layer.name)->content.files;
        if (std::ranges::equal(pinned, layer.content.files, isSameFile)) {
            for (size_t index = 0; index < pinned.size(); ++index) {
                if (pinned[index] != layer.content.files[index])
                    layers.updateIdentity(catalog, layer.name, layer.content.files[index]);
            }
            continue;
        }
        if (!version)
            version = CatalogRepository(transaction).addVersion(catalog, m_clock.now(), {}, "linked files changed");
        layer.changedInVersion = *version;
        layers.save(catalog, layer);
    }
    CatalogSnapshot after = read(transaction, catalog, std::nullopt, only);
    transaction.commit();
    return after;
}

void CatalogStorage::checkLinkable(const CatalogSnapshot& catalog, const QString& layer)
{
    checkIdentifier("layer name", layer);
    if (const Layer* existing = catalog.layer(layer); existing && existing->kind != LayerKind::Linked) {
        throw Refused(phrase("The layer {} of the catalog {} is a table. Link the files under another name.",
                             existing->name, catalog.hrn.resource()));
    }
}

qint64 CatalogStorage::link(const Hrn& catalog, Layer layer)
{
    auto transaction = m_store.write();
    checkLinkable(read(transaction, catalog, std::nullopt, QStringList()), layer.name);
    layer.changedInVersion = CatalogRepository(transaction).addVersion(catalog, m_clock.now(), {}, "catalog link");
    LayerRepository(transaction, m_store.workspace()).save(catalog, layer);
    transaction.commit();
    return layer.changedInVersion;
}

void CatalogStorage::checkWritable(const CatalogSnapshot& catalog, const QString& layer,
                                   const std::optional<PipelineId>& pipeline)
{
    checkIdentifier("layer name", layer);
    const Layer* existing = catalog.layer(layer);
    if (!existing)
        return;
    const QString named = phrase("The layer {} of the catalog {}", existing->name, catalog.hrn.resource());
    if (existing->kind == LayerKind::Linked)
        throw Refused(named + " is linked to files, and cannot be written. Write to another layer.");
    if (existing->writer && existing->writer != pipeline) {
        throw Refused(phrase("{} is written by the pipeline {}, and a layer has one writer. Write to another layer.",
                             named, existing->writerName));
    }
}

QString CatalogStorage::leasesFile(const Hrn& catalog) const
{
    return m_store.workspace().lockFile("readers-" + QFileInfo(folderOf(catalog)).fileName());
}

FileLock CatalogStorage::lease(const Hrn& catalog, std::optional<qint64> version)
{
    auto transaction = m_store.read();
    const qint64 newest = CatalogRepository(transaction).get(catalog).version;
    return FileLock::shareFrom(leasesFile(catalog), std::clamp<qint64>(version.value_or(newest), 0, newest));
}

qint64 CatalogStorage::expireVersions(const Hrn& catalog, Time time)
{
    auto transaction = m_store.write();
    RetentionRepository retention(transaction);
    qint64 oldest = retention.oldestVersionToKeep(catalog, time);
    const FileLock unread = FileLock::takeBelow(leasesFile(catalog), oldest);
    const qint64 removed = retention.removeVersions(catalog, oldest);
    if (removed > 0)
        transaction.commit();
    return removed;
}

QString CatalogStorage::folderOf(const Hrn& catalog) const
{
    // The ID helps people to find it, and the hash keeps apart HRNs that end alike.
    const QString id = catalog.resource().left(40).replace(QRegularExpression("[^A-Za-z0-9_-]"), "_");
    const QByteArray hash = QCryptographicHash::hash(catalog.text().toUtf8(), QCryptographicHash::Sha256).toHex();
    return phrase("{}/{}-{}", m_store.workspace().catalogsFolder(), id, QString::fromLatin1(hash.left(16)));
}

std::vector<LayerWrite> CatalogStorage::place(const Hrn& catalog, const QString& batch, std::vector<LayerWrite> writes)
{
    const QString catalogFolder = folderOf(catalog);
    const QString batchFolder = catalogFolder + '/' + batch;
    std::map<QString, QString> moved;
    for (LayerWrite& write : writes) {
        for (DataFile& file : write.content.files) {
            if (file.path.startsWith(catalogFolder + '/'))
                continue;
            const auto [entry, isNew] =
                moved.try_emplace(file.path, batchFolder + '/' + QFileInfo(file.path).fileName());
            if (isNew) {
                makeFolder(batchFolder);
                movePath(file.path, entry->second);
                syncPath(entry->second);
            }
            file.path = entry->second;
        }
    }
    if (!moved.empty()) {
        for (const QString& folder : {batchFolder, catalogFolder, m_store.workspace().catalogsFolder()})
            syncPath(folder);
    }
    return writes;
}

qint64 CatalogStorage::commit(Transaction& transaction, const Hrn& catalog, const std::vector<LayerWrite>& writes,
                              const Author& author)
{
    const CatalogSnapshot current = read(transaction, catalog, std::nullopt, QStringList());
    if (writes.empty())
        return current.version;
    for (const LayerWrite& write : writes) {
        checkWritable(current, write.layer, author.pipeline);
        const Layer* existing = current.layer(write.layer);
        if (write.basedOn && *write.basedOn != (existing ? existing->changedInVersion : 0)) {
            throw Refused(phrase("The layer {} of the catalog {} changed while rows were being added to it. Try again.",
                                 write.layer, catalog.resource()));
        }
    }
    const qint64 version = CatalogRepository(transaction).addVersion(catalog, m_clock.now(), author.job, author.cause);
    LayerRepository layers(transaction, m_store.workspace());
    for (const LayerWrite& write : writes) {
        layers.save(catalog,
                    {.name = write.layer,
                     .content = write.content,
                     .settings = write.settings,
                     .changedInVersion = version,
                     .writer = author.pipeline});
    }
    return version;
}

void CatalogStorage::discard(const Hrn& catalog, const QString& batch)
{
    if (!batch.isEmpty())
        QDir(folderOf(catalog) + '/' + batch).removeRecursively();
}

} // namespace penstock
