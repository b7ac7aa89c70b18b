#include "engine/control/Activations.h"

#include "engine/control/StoredWorkflow.h"
#include "engine/core/Timetable.h"
#include "engine/store/CatalogRepository.h"
#include "engine/store/JobRepository.h"
#include "engine/store/PipelineRepository.h"
#include "engine/store/TickRepository.h"
#include "engine/store/VersionRepository.h"
#include "engine/workflow/LoadWorkflow.h"

#include <deque>

namespace penstock {

LayerUse layerUseOf(Context context, const Version& version)
{
    auto transaction = context.store.read();
    const Workflow workflow = workflowOf(transaction, version);
    const QStringList inputIds = keysOf(version.catalogs.inputs);
    const QStringList tables = checkWorkflow(workflow, inputIds);
    LayerUse use;
    for (const QString& inputId : inputIds) {
        for (const QString& table : tables) {
            if (table.startsWith(inputId + '.', Qt::CaseInsensitive))
                use.reads[inputId] << table.mid(inputId.size() + 1);
        }
    }
    for (const Step* step : allSteps(workflow.steps)) {
        if (step->output)
            use.writes << step->output->layer;
    }
    return use;
}

Activations::Activations(Transaction& transaction, Time now)
    : m_transaction(transaction)
    , m_now(now)
{
}

void Activations::change(const VersionId& id, const std::function<void(const Version&, Activation&)>& edit)
{
    const Version version = VersionRepository(m_transaction).get(id);
    Activation activation = version.activation;
    edit(version, activation);
    VersionRepository(m_transaction).setActivation(id, activation);
}

void Activations::setSchedule(const VersionId& id, const std::optional<Schedule>& schedule)
{
    change(id, [&](const Version& version, Activation& activation) {
        const auto before = std::exchange(activation.schedule, schedule);
        if (!schedule) {
            activation.pausedAt.reset();
            JobRepository(m_transaction).hold(version.pipeline, false);
        }
        if (!schedule || !schedule->onChange)
            WatchRepository(m_transaction).forget(id);
        if (!schedule || schedule->cron.isEmpty()) {
            activation.nextTick.reset();
            return;
        }
        const bool sameTicks = before && before->cron == schedule->cron && before->timezone == schedule->timezone;
        const bool isDue = activation.nextTick && *activation.nextTick <= activation.pausedAt.value_or(m_now);
        if (!sameTicks && !isDue)
            activation.nextTick = Timetable(*schedule).after(m_now);
    });
}

void Activations::setPins(const VersionId& id, const InputPins& pins)
{
    change(id, [&](const Version& version, Activation& activation) {
        const QStringList inputIds = keysOf(version.catalogs.inputs);
        for (const auto& [inputId, pin] : pins) {
            if (!inputIds.contains(inputId))
                throw Invalid(phrase("The version has no input catalog {}.{}", inputId, didYouMean(inputId, inputIds)));
            const Catalog catalog = CatalogRepository(m_transaction).get(version.catalogs.inputs.at(inputId));
            CatalogRepository(m_transaction).checkHasVersion(catalog, pin.version);
        }
        activation.pins = pins;
    });
}

void Activations::watchInputs(const Version& version, const LayerUse& layers)
{
    const std::vector<Version> versions = VersionRepository(m_transaction).ofPipeline(version.pipeline);
    const auto active =
        std::ranges::find_if(versions, [](const Version& one) { return one.activation.schedule.has_value(); });
    const Activation& activation = active->activation;
    const bool onChangeAlone = activation.schedule->cron.isEmpty();

    std::set<LayerKey> writes;
    for (const QString& layer : layers.writes)
        writes.insert({version.catalogs.output, layer.toCaseFolded()});
    std::set<LayerKey> reads;
    for (const auto& [inputId, names] : layers.reads) {
        for (const QString& name : names) {
            const LayerKey layer{version.catalogs.inputs.at(inputId), name.toCaseFolded()};
            // What a job wrote itself is no reason for the next tick to run.
            if (!activation.pins.contains(inputId) && (onChangeAlone || !writes.contains(layer)))
                reads.insert(layer);
        }
    }
    if (reads.empty())
        throw Refused(phrase("Version {} reads no input that can change, so it would never run.", version.number));
    // A version that watches already must not lose the changes that it has yet to see.
    if (WatchRepository watches(m_transaction); version.id != active->id || watches.watchedBy(version.id).empty())
        watches.replace(version.id, reads, writes, onChangeAlone);
    if (onChangeAlone)
        refuseCycle(version.id);
}

void Activations::refuseCycle(const VersionId& start)
{
    const PipelineId pipeline = VersionRepository(m_transaction).get(start).pipeline;
    std::set<VersionId> reached;
    std::deque<std::pair<VersionId, QString>> paths{{start, PipelineRepository(m_transaction).get(pipeline).name}};
    for (; !paths.empty(); paths.pop_front()) {
        for (const Follower& follower : WatchRepository(m_transaction).followersOf(paths.front().first)) {
            const QString path =
                phrase("{} writes {}, which starts {}", paths.front().second, follower.layer, follower.pipelineName);
            if (follower.version == start)
                throw Refused(phrase("That would be a cycle that never ends: {}. Give one of them a schedule.", path));
            if (reached.insert(follower.version).second)
                paths.emplace_back(follower.version, path + "; " + follower.pipelineName);
        }
    }
}

void Activations::setUpgrade(const VersionId& from, const std::optional<VersionId>& to)
{
    change(from, [&](const Version&, Activation& activation) { activation.upgradeTo = to; });
}

void Activations::pause(const VersionId& id)
{
    change(id, [&](const Version& version, Activation& activation) {
        activation.pausedAt = activation.pausedAt.value_or(m_now);
        JobRepository(m_transaction).hold(version.pipeline, true);
    });
}

void Activations::resume(const VersionId& id)
{
    change(id, [&](const Version& version, Activation& activation) {
        JobRepository(m_transaction).hold(version.pipeline, false);
        const Time pausedAt = std::exchange(activation.pausedAt, std::nullopt).value();
        if (!activation.nextTick)
            return;
        // Ticks from before the pause are still owed under `all`. The pause is then passed over once they have run.
        const Timetable timetable(*activation.schedule);
        const bool owesTicks = activation.schedule->catchUp == CatchUp::All && *activation.nextTick <= pausedAt;
        TickRepository ticks(m_transaction);
        const Time first =
            owesTicks ? ticks.pastPause(version.pipeline, timetable.after(pausedAt)) : *activation.nextTick;
        if (const auto inside = timetable.span(first, m_now + Duration(1))) {
            ticks.addSkipped(version.pipeline, {*inside, SkipReason::Paused});
            if (!owesTicks)
                activation.nextTick = inside->next;
        }
    });
}

} // namespace penstock
