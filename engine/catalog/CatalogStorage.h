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
    CatalogSnapshot pinNewest(const Hrn& catalog);
    CatalogSnapshot snapshot(const Hrn& catalog, qint64 version);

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

private:
    Store& m_store;
    const Clock& m_clock;
};

/// Throws Failed, naming the file, if a linked layer's files are no longer as its version pinned them.
void checkUnaltered(const Layer& layer);

} // namespace penstock
