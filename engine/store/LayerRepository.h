#pragma once

#include "engine/core/Catalog.h"
#include "engine/store/Store.h"

namespace penstock {

/// What each layer holds in each version of its catalog.
class LayerRepository {
public:
    LayerRepository(Transaction& transaction, const Workspace& workspace)
        : m_transaction(transaction)
        , m_workspace(workspace)
    {
    }

    /// The layers of a version, by name and without their files.
    std::vector<Layer> at(const Hrn& catalog, qint64 version);
    /// A table's files in the order in which they were added; a linked layer's by path.
    std::vector<DataFile> files(const Hrn& catalog, const Layer& layer);

    /// Records the layer as it is from `changedInVersion` on. Files that it had before cost nothing.
    void save(const Hrn& catalog, const Layer& layer);
    /// Notes the new identity of a linked file whose content is what it was.
    void updateIdentity(const Hrn& catalog, const QString& layer, const DataFile& file);

private:
    qint64 idOf(const Hrn& catalog, const QString& layer);
    void saveFiles(qint64 id, const Layer& layer);

    Transaction& m_transaction;
    const Workspace& m_workspace;
};

} // namespace penstock
