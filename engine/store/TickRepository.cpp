#include "engine/store/TickRepository.h"

namespace penstock {

namespace {

constexpr auto versionIsBusy = R"((
    exists (select 1 from jobs where has_turn = 1 and pipeline_id = versions.pipeline_id and trigger <> 'backfill')
    or exists (select 1 from jobs indexed by one_running_job where state = 'running'
               and pipeline_id = versions.pipeline_id and trigger <> 'backfill' and not cancel_requested)))";

} // namespace

std::vector<VersionId> TickRepository::dueVersions(Time now)
{
    static const QString sql = phrase("select id from versions indexed by versions_by_tick where next_tick <= ? and "
                                      "paused_at is null and (catch_up = 'none' or not {}) order by next_tick",
                                      versionIsBusy);
    return m_transaction.column<VersionId>(sql, {now});
}

bool TickRepository::isBusy(const VersionId& version)
{
    static const QString sql = phrase("select {} from versions where id = ?", versionIsBusy);
    return m_transaction.value<bool>(sql, {version}).value();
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

void TickRepository::removeSkippedBefore(Time time)
{
    m_transaction.execute("delete from skipped_ticks where last < ?", {time});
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
