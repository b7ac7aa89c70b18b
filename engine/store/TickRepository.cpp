#include "engine/store/TickRepository.h"

namespace penstock {

std::vector<VersionId> TickRepository::dueVersions(Time now)
{
    return m_transaction.column<VersionId>(R"(
        select id from versions indexed by versions_by_tick
        where next_tick <= ? and paused_at is null and (catch_up = 'none' or state = 'scheduled' and not exists (
            select 1 from jobs where has_turn = 1 and pipeline_id = versions.pipeline_id))
        order by next_tick)",
                                           {now});
}

std::optional<Time> TickRepository::nextTickAfter(Time now)
{
    return m_transaction.value<Time>("select min(next_tick) from versions where next_tick > ? and paused_at is null",
                                     {now});
}

void TickRepository::addSkipped(const PipelineId& pipeline, const SkippedTicks& ticks)
{
    const Cells values{pipeline, ticks.first, ticks.last, ticks.count, ticks.next, ticks.reason};
    const qint64 joined = m_transaction.execute(R"(
        update skipped_ticks set last = ?3, count = count + ?4, next = ?5
        where pipeline_id = ?1 and next = ?2 and reason = ?6
          and first = (select max(first) from skipped_ticks where pipeline_id = ?1))",
                                                values);
    if (joined == 0)
        m_transaction.execute("replace into skipped_ticks values (?, ?, ?, ?, ?, ?)", values);
}

std::vector<SkippedTicks> TickRepository::skipped(const PipelineId& pipeline, qint64 limit)
{
    return m_transaction.all(
        "select first, last, count, next, reason from skipped_ticks where pipeline_id = ? order by first desc limit ?",
        {pipeline, limit}, [](Statement& row) {
            SkippedTicks ticks;
            row.read(ticks.first, ticks.last, ticks.count, ticks.next, ticks.reason);
            return ticks;
        });
}

Time TickRepository::pastPause(const PipelineId& pipeline, Time tick)
{
    return m_transaction
        .value<Time>("select max(next) from skipped_ticks where pipeline_id = ?1 and reason = 'paused' and next > ?2 "
                     "and first = (select max(first) from skipped_ticks where pipeline_id = ?1 and first <= ?2)",
                     {pipeline, tick})
        .value_or(tick);
}

void TickRepository::removeSkippedBefore(Time time)
{
    m_transaction.execute(R"(
        delete from skipped_ticks where last < ?
          and not exists (select 1 from versions where pipeline_id = skipped_ticks.pipeline_id and next_tick <= last))",
                          {time});
}

std::set<Time> TickRepository::taken(const PipelineId& pipeline, Time from, Time to)
{
    const std::vector<Time> ticks = m_transaction.column<Time>(R"(
        select time from completed_ticks where pipeline_id = ?1 and time >= ?2 and time < ?3
        union all
        select scheduled_time from jobs indexed by jobs_by_end
        where ended is null and pipeline_id = ?1 and not cancel_requested and previous_scheduled_time is not null
          and scheduled_time >= ?2 and scheduled_time < ?3)",
                                                               {pipeline, from, to});
    return {ticks.begin(), ticks.end()};
}

} // namespace penstock
