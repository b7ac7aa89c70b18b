#include "engine/control/Activations.h"

#include "engine/control/JobLifecycle.h"
#include "engine/core/Timetable.h"
#include "engine/store/CatalogRepository.h"
#include "engine/store/PipelineRepository.h"
#include "engine/store/TickRepository.h"
#include "engine/store/VersionRepository.h"

namespace penstock {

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
    const Schedule before = VersionRepository(m_transaction).get(id).activation.schedule.value_or(Schedule());
    const bool sameTicks = schedule && before.cron == schedule->cron && before.timezone == schedule->timezone;
    if (!sameTicks)
        settlePastTicks(id);
    change(id, [&](const Version& version, Activation& activation) {
        activation.schedule = schedule;
        if (!schedule) {
            activation.pausedAt.reset();
            JobRepository(m_transaction).hold(version.pipeline, false);
        }
        if (!schedule || !schedule->onChange)
            WatchRepository(m_transaction).forget(id);
        if (!schedule || schedule->cron.isEmpty())
            activation.nextTick.reset();
        else if (!sameTicks)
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

void Activations::watchInputs(const VersionId& active, const VersionId& version, const BoundWorkflow& bound)
{
    const Version inCharge = VersionRepository(m_transaction).get(active);
    const Activation& activation = inCharge.activation;
    if (!activation.schedule || !activation.schedule->onChange)
        return;
    checkCanWatch(m_transaction, PipelineRepository(m_transaction).get(inCharge.pipeline), bound, activation);
    // A version that watches already must not lose the changes that it has yet to see.
    if (WatchRepository watches(m_transaction); version != active || watches.watchedBy(version).empty())
        watches.replace(version, bound.watched(activation), bound.writes, activation.schedule->cron.isEmpty());
}

void Activations::setUpgrade(const VersionId& from, const std::optional<VersionId>& to)
{
    change(from, [&](const Version&, Activation& activation) {
        if (const auto before = std::exchange(activation.upgradeTo, to))
            WatchRepository(m_transaction).forget(*before);
    });
}

void Activations::pause(const VersionId& id)
{
    settlePastTicks(id);
    change(id, [&](const Version& version, Activation& activation) {
        activation.pausedAt = activation.pausedAt.value_or(m_now);
        JobRepository(m_transaction).hold(version.pipeline, true);
    });
}

void Activations::resume(const VersionId& id)
{
    settlePastTicks(id);
    change(id, [&](const Version& version, Activation& activation) {
        activation.pausedAt.reset();
        JobRepository(m_transaction).hold(version.pipeline, false);
    });
}

void Activations::settlePastTicks(const VersionId& id)
{
    VersionRepository versions(m_transaction);
    for (bool inputHasChanged = WatchRepository(m_transaction).hasChanged(id);;) {
        Version version = versions.get(id);
        Activation& activation = version.activation;
        if (!activation.nextTick || *activation.nextTick > m_now)
            return;
        if (activation.pausedAt) {
            const TickSpan inside =
                Timetable(*activation.schedule).span(*activation.nextTick, m_now + Duration(1)).value();
            TickRepository(m_transaction).addSkipped(version.pipeline, {inside, SkipReason::Paused});
            activation.nextTick = inside.next;
            versions.setActivation(id, activation);
        } else if (fireTick(version, false, inputHasChanged)) {
            inputHasChanged = false;
        }
    }
}

bool Activations::fireTick(const Version& version, bool isBusy, bool inputHasChanged)
{
    Activation activation = version.activation;
    const Schedule& schedule = *activation.schedule;
    const Timetable timetable(schedule);
    TickRepository ticks(m_transaction);

    const CatchUpPlan plan = planCatchUp(timetable, schedule.catchUp, *activation.nextTick, m_now, isBusy);
    activation.nextTick = plan.next;
    VersionRepository(m_transaction).setActivation(version.id, activation);
    if (plan.skipped) {
        const bool overlapped = ticks.isBusy(version.id)
            || JobRepository(m_transaction).recordOf(version.pipeline).lastEnd > plan.skipped->last;
        ticks.addSkipped(version.pipeline, {*plan.skipped, overlapped ? SkipReason::Overlap : SkipReason::Missed});
    }
    if (!plan.run)
        return false;
    if (schedule.onChange && !inputHasChanged) {
        ticks.addSkipped(version.pipeline, {{*plan.run, *plan.run, 1, plan.next}, SkipReason::Unchanged});
        return false;
    }
    JobLifecycle(m_transaction, m_now)
        .submit(version, {.trigger = Trigger::Schedule, .tick = timetable.tickAt(*plan.run)});
    return true;
}

} // namespace penstock
