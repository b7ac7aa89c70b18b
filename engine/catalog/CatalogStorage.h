#pragma once

#include "engine/core/Catalog.h"
#include "engine/store/Store.h"

namespace penstock {

/// What one layer is to hold.
struct LayerWrite {
    QString layer;
    StoredTable content;
    /// Where the content builds on the layer's rows: its `changedInVersion` then, or 0 if it did not exist.
    std::optional<qint64> basedOn;
    ReadSettings settings; ///< That its rows were read with, if they came from users' files.
};

/// Who makes a catalog version.
struct Author {
    QString cause;
    std::optional<JobId> job;
    std::optional<PipelineId> pipeline;
};

/// Reads catalog versions and makes new ones.
class CatalogStorage {
public:
    CatalogStorage(Store& store, const Clock& clock);

    /// The newest version, after making a new one if linked files have changed.
    /// With `only`, the other layers are not scanned, and come without their files.
    CatalogSnapshot pinNewest(const Hrn& catalog, const std::optional<QStringList>& only = {});
    /// By default the newest, as it was recorded. Throws NotFound if there is no such version.
    CatalogSnapshot snapshot(const Hrn& catalog, std::optional<qint64> version,
                             const std::optional<QStringList>& only = {});

    /// Makes a version in which `layer`, with its patterns, settings and pinned files, is linked. Returns its number.
    qint64 link(const Hrn& catalog, Layer layer);
    /// Throws Refused if the layer is a table.
    static void checkLinkable(const CatalogSnapshot& catalog, const QString& layer);

    /// Throws Refused, with the writer's name, if the layer is linked or another pipeline writes it.
    static void checkWritable(const CatalogSnapshot& catalog, const QString& layer,
                              const std::optional<PipelineId>& pipeline);

    /// Moves the staged files among `writes` into a folder of the catalog named `batch`, and syncs them. A file may
    /// be in several layers. Nobody sees them before `commit`.
    std::vector<LayerWrite> place(const Hrn& catalog, const QString& batch, std::vector<LayerWrite> writes);
    /// Applies placed layers to the catalog's newest version, and returns the new version's number. Throws Refused if
    /// a layer is not writable, or has changed since `basedOn`.
    qint64 commit(Transaction& transaction, const Hrn& catalog, const std::vector<LayerWrite>& writes,
                  const Author& author);
    /// Removes what was placed for a batch that will never be committed.
    void discard(const Hrn& catalog, const QString& batch);

    /// While it is held, neither that version (by default the newest) nor a later one expires. Take it before the
    /// snapshot.
    FileLock lease(const Hrn& catalog, std::optional<qint64> version = {});
    /// Removes the versions that had been superseded by `time`, as far as nothing uses them. Returns how many.
    qint64 expireVersions(const Hrn& catalog, Time time);

    /// Where the files of the catalog's tables are.
    QString folderOf(const Hrn& catalog) const;

private:
    QString leasesFile(const Hrn& catalog) const;
    CatalogSnapshot read(Transaction& transaction, const Hrn& catalog, std::optional<qint64> version,
                         const std::optional<QStringList>& only);

    Store& m_store;
    const Clock& m_clock;
};

/// Throws Failed, naming the file, if a linked layer's files are no longer as its version pinned them.
void checkUnaltered(const Layer& layer);

} // namespace penstock
