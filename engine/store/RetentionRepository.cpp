#include "engine/store/RetentionRepository.h"

namespace penstock {

Retention RetentionRepository::periods()
{
    Retention stored;
    if (Statement row = m_transaction.query("select jobs, logs, catalog_versions from retention"); row.next()) {
        for (auto* period : {&stored.jobs, &stored.logs, &stored.catalogVersions})
            *period = std::optional<Duration>(row.take<std::optional<qint64>>());
    }
    return stored;
}

void RetentionRepository::setPeriods(const Retention& periods)
{
    Cells values;
    for (const auto& period : {periods.jobs, periods.logs, periods.catalogVersions})
        values.emplace_back(period ? std::optional(period->count()) : std::nullopt);
    m_transaction.execute("replace into retention values (1, ?, ?, ?)", values);
}

std::vector<JobId> RetentionRepository::removeJobs(Time time, qint64 limit)
{
    return m_transaction.column<JobId>(R"(
        delete from jobs where seq in (
            select seq from jobs old indexed by jobs_by_end
            where ended < ? and seq < (select max(seq) from jobs where pipeline_id = old.pipeline_id)
              and id not in (select retry_of from jobs where ended is null and retry_of is not null)
            limit ?)
        returning id)",
                                       {time, limit});
}

std::optional<Time> RetentionRepository::endOfUse(const JobId& job)
{
    return m_transaction.value<Time>(R"(
        select iif(ended is null or exists (select 1 from jobs where ended is null and retry_of = ?1), ?2, ended)
        from jobs where id = ?1)",
                                     {job, Time::max()});
}

void RetentionRepository::removeAlerts(Time time)
{
    constexpr auto oldMessages = "select seq from alert_messages where created < ?1 and seq not in "
                                 "(select message from alert_deliveries where state = 'waiting')";
    m_transaction.execute(phrase("delete from alert_contents where message in ({})", oldMessages), {time});
    m_transaction.execute(phrase("delete from alert_deliveries where message in ({})", oldMessages), {time});
    m_transaction.execute(phrase("delete from alert_messages where seq in ({})", oldMessages), {time});
    m_transaction.execute("delete from alerts where created < ? and seq not in (select alert from alert_contents)",
                          {time});
}

qint64 RetentionRepository::oldestVersionToKeep(const Hrn& catalog, Time time)
{
    return m_transaction
        .value<qint64>(R"(
        select min(number) from (
            select coalesce((select min(number) - 1 from catalog_versions where catalog = ?1 and created >= ?2),
                            (select max(number) from catalog_versions where catalog = ?1), 0) as number
            union all
            select pin.value ->> 'version' from versions v, json_each(v.pins) pin, version_inputs i
            where v.state <> 'ready' and (i.version_id, i.input_id, i.catalog) = (v.id, pin.key, ?1)
            union all
            select pin.value ->> 'version' from jobs j, json_each(j.pins) pin, job_inputs i
            where j.ended is null and (i.job, i.input_id, i.catalog) = (j.seq, pin.key, ?1)))",
                       {catalog, time})
        .value();
}

qint64 RetentionRepository::removeVersions(const Hrn& catalog, qint64 oldest)
{
    const Cells values{catalog, oldest};
    const qint64 removed =
        m_transaction.execute("delete from catalog_versions where catalog = ?1 and number < ?2", values);
    if (removed == 0)
        return 0;
    // A linked layer's files are its user's own. A table's file may be in several layers.
    m_transaction.execute(R"(
        insert or ignore into expired_files
        select path from layers l join layer_files f on f.layer = l.id
        where l.catalog = ?1 and l.kind = 'table' and f.removed <= ?2 and not exists (
            select 1 from layer_files other join layers on layers.id = other.layer
            where other.path = f.path and (other.removed is null or other.removed > ?2 or layers.catalog <> ?1)))",
                          values);
    m_transaction.execute(
        "delete from layer_files where layer in (select id from layers where catalog = ?1) and removed <= ?2", values);
    m_transaction.execute(R"(
        delete from layer_changes as old where layer in (select id from layers where catalog = ?1)
          and version < (select max(version) from layer_changes where layer = old.layer and version <= ?2))",
                          values);
    return removed;
}

std::vector<QString> RetentionRepository::expiredFiles(qint64 limit)
{
    return m_transaction.column<QString>("select path from expired_files limit ?", {limit});
}

void RetentionRepository::forgetExpiredFile(const QString& path)
{
    m_transaction.execute("delete from expired_files where path = ?", {path});
}

bool RetentionRepository::hasFilesIn(const QString& folder)
{
    // '0' is the character after '/'.
    return m_transaction.value<bool>("select 1 from layer_files where path > ?1 || '/' and path < ?1 || '0'", {folder})
        .has_value();
}

} // namespace penstock
