#include "engine/control/VersionChecks.h"

#include "engine/control/StoredWorkflow.h"
#include "engine/store/JobRepository.h"
#include "engine/workflow/LoadWorkflow.h"

#include <deque>

namespace penstock {
namespace {

const Step* stepThatReplacesALayer(const Workflow& workflow)
{
    for (const Step* step : allSteps(workflow.steps)) {
        if (step->output && step->output->mode == OutputMode::Replace && step->output->partition.isEmpty())
            return step;
    }
    return nullptr;
}

void refuseCycle(Transaction& transaction, const Pipeline& pipeline, const std::set<LayerKey>& reads,
                 const std::set<LayerKey>& writes)
{
    std::deque<std::pair<LayerKey, QString>> paths;
    for (const LayerKey& layer : writes)
        paths.emplace_back(layer, pipeline.name);
    for (std::set<PipelineId> reached{pipeline.id}; !paths.empty(); paths.pop_front()) {
        const LayerKey& layer = paths.front().first;
        const QString path = phrase("{} writes {}, which starts ", paths.front().second, layer.name);
        if (reads.contains(layer))
            throw Refused(phrase("That would be a cycle that never ends: {}{}. Give one of them a schedule.", path,
                                 pipeline.name));
        for (const Follower& follower : WatchRepository(transaction).followersOf(layer)) {
            if (!reached.insert(follower.pipeline).second)
                continue;
            for (const LayerKey& written : follower.writes)
                paths.emplace_back(written, path + follower.pipelineName + "; " + follower.pipelineName);
        }
    }
}

} // namespace

BoundWorkflow::BoundWorkflow(Workflow source, const CatalogBinding& catalogs)
    : workflow(std::move(source))
{
    const QStringList tables = checkWorkflow(workflow, keysOf(catalogs.inputs));
    for (const auto& [inputId, catalog] : catalogs.inputs) {
        for (const QString& table : tables) {
            if (table.startsWith(inputId + '.', Qt::CaseInsensitive))
                reads[inputId].push_back({catalog, table.mid(inputId.size() + 1).toCaseFolded()});
        }
    }
    for (const Step* step : allSteps(workflow.steps)) {
        if (step->output)
            writes.insert({catalogs.output, step->output->layer.toCaseFolded()});
    }
}

std::set<LayerKey> BoundWorkflow::watched(const Activation& activation) const
{
    std::set<LayerKey> layers;
    for (const auto& [inputId, read] : reads) {
        if (!activation.pins.contains(inputId))
            layers.insert(read.begin(), read.end());
    }
    // What a job wrote itself is no reason for the next tick to run.
    if (!activation.schedule->cron.isEmpty())
        std::erase_if(layers, [this](const LayerKey& layer) { return writes.contains(layer); });
    return layers;
}

void checkCanWatch(Transaction& transaction, const Pipeline& pipeline, const BoundWorkflow& bound,
                   const Activation& activation)
{
    if (!activation.schedule || !activation.schedule->onChange)
        return;
    const std::set<LayerKey> reads = bound.watched(activation);
    if (reads.empty())
        throw Refused("The workflow reads no input that can change, so it would never run.");
    if (activation.schedule->cron.isEmpty())
        refuseCycle(transaction, pipeline, reads, bound.writes);
}

void checkCanBackfill(const Workflow& workflow)
{
    if (const Step* step = stepThatReplacesALayer(workflow)) {
        throw Refused(phrase("The step {} replaces the whole layer {}, so an old tick would overwrite newer rows. "
                             "Give its output a partition, or let it append or merge.",
                             step->name, step->output->layer));
    }
}

void checkCanTakeOver(Transaction& transaction, const Version& active, const Workflow& next)
{
    if (!JobRepository(transaction).hasWaitingBackfill(active.pipeline))
        return;
    if (stepThatReplacesALayer(next) || (accumulates(next) && !accumulates(workflowOf(transaction, active)))) {
        throw Refused("Jobs of a backfill are waiting, and the other version would overwrite or double rows with them. "
                      "Wait for the backfill, or cancel it.");
    }
}

} // namespace penstock
