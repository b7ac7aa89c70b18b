#pragma once

#include "engine/definition/Workflow.h"
#include "engine/store/WatchRepository.h"

/// Whether a workflow can do what an activation, upgrade or backfill asks of it. These change nothing.
namespace penstock {

/// A workflow, and the layers of its catalogs that it names.
struct BoundWorkflow {
    /// Parses the workflow's SQL, so make it before taking the write lock.
    BoundWorkflow(Workflow source, const CatalogBinding& catalogs);

    /// The layers whose changes count under an activation that runs on changes.
    std::set<LayerKey> watched(const Activation& activation) const;

    Workflow workflow;
    std::map<QString, std::vector<LayerKey>> reads; ///< By input catalog ID.
    std::set<LayerKey> writes;
};

/// Throws Refused if the activation runs on changes, and none can come or they would go round in a cycle.
void checkCanWatch(Transaction& transaction, const Pipeline& pipeline, const BoundWorkflow& bound,
                   const Activation& activation);

/// Throws Refused if an old tick would overwrite newer rows.
void checkCanBackfill(const Workflow& workflow);

/// Throws Refused if jobs of a backfill wait that would give a wrong result on `next`.
void checkCanTakeOver(Transaction& transaction, const Version& active, const Workflow& next);

} // namespace penstock
