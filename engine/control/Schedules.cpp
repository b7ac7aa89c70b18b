#include "engine/control/Schedules.h"

#include "engine/control/JobLifecycle.h"
#include "engine/control/StoredWorkflow.h"
#include "engine/control/VersionChecks.h"
#include "engine/core/Timetable.h"
#include "engine/store/TickRepository.h"
#include "engine/store/VersionRepository.h"

namespace penstock {

std::vector<Time> Schedules::nextTicks(const Version& version, int count)
{
    const Activation& activation = version.activation;
    if (!activation.nextTick || activation.pausedAt || count < 1)
        return {};
    std::vector<Time> ticks = Timetable(*activation.schedule).after(*activation.nextTick, count - 1);
    ticks.insert(ticks.begin(), *activation.nextTick);
    return ticks;
}

std::vector<SkippedTicks> Schedules::skipped(const PipelineId& pipeline, qint64 limit)
{
    auto transaction = m_context.store.read();
    return TickRepository(transaction).skipped(pipeline, limit);
}

qint64 Schedules::countActive()
{
    auto transaction = m_context.store.read();
    return VersionRepository(transaction).countScheduled();
}

Backfill Schedules::backfill(const VersionId& id, const BackfillRequest& request)
{
    if (request.from >= request.to)
        throw Invalid("The period of a backfill must end later than it begins.");
    auto transaction = request.dryRun ? m_context.store.read() : m_context.store.write();
    const Version version = VersionRepository(transaction).get(id);
    const Workflow workflow = workflowOf(transaction, version);
    if (!version.activation.nextTick) {
        throw Refused(phrase("Version {} has no cron schedule whose ticks could be run. Activate it with one first.",
                             version.number));
    }
    if (version.activation.upgradeTo)
        throw Refused(phrase("Version {} is being upgraded. Backfill once its job has ended.", version.number));
    checkCanBackfill(workflow);

    // Ticks from `nextTick` on are the schedule's own to run, except those that a pause has let pass.
    const Activation& activation = version.activation;
    const Time now = m_context.clock.now();
    const Time end =
        std::min({request.to, now + Duration(1), activation.pausedAt ? Time::max() : *activation.nextTick});
    const std::set<Time> taken = accumulates(workflow)
        ? TickRepository(transaction).taken(version.pipeline, request.from, end)
        : std::set<Time>();

    const Timetable timetable(*activation.schedule);
    Backfill backfill;
    for (Time tick = timetable.after(request.from - Duration(1)); tick < end; tick = timetable.after(tick)) {
        if (taken.contains(tick))
            ++backfill.passedOver;
        else
            backfill.ticks.push_back(tick);
        if (std::ssize(backfill.ticks) > maxBackfillTicks)
            throw Refused(phrase("One backfill can have {} ticks. Take a shorter period.", grouped(maxBackfillTicks)));
    }
    if (request.dryRun)
        return backfill;
    JobLifecycle lifecycle(transaction, now);
    for (const Time tick : backfill.ticks)
        backfill.jobs.push_back(
            lifecycle.submit(version, {.trigger = Trigger::Backfill, .tick = timetable.tickAt(tick)}));
    transaction.commit();
    return backfill;
}

qint64 Schedules::cancelBackfill(const VersionId& id)
{
    auto transaction = m_context.store.write();
    std::vector<LiveJob> jobs = JobRepository(transaction).liveOf(id);
    std::erase_if(jobs, [](const LiveJob& job) { return job.trigger != Trigger::Backfill; });
    for (const LiveJob& job : jobs)
        JobLifecycle(transaction, m_context.clock.now()).cancel(job);
    transaction.commit();
    return std::ssize(jobs);
}

} // namespace penstock
