#include "engine/store/JobRepository.h"

#include "engine/store/JsonColumns.h"

namespace penstock {
namespace {

constexpr auto selectLive = "select id, version_id, state, owner, cancel_requested, pipeline_id, memory_cap from jobs ";

LiveJob readLive(Statement& row)
{
    LiveJob job;
    row.read(job.id, job.version, job.state, job.owner, job.cancelRequested, job.demand.pipeline, job.demand.memoryCap);
    return job;
}

std::optional<LiveJob> firstLive(Transaction& transaction, const QString& clauses, const Cells& values)
{
    Statement row = transaction.query(selectLive + clauses, values);
    return row.next() ? std::optional(readLive(row)) : std::nullopt;
}

qint64 seqOf(Transaction& transaction, const JobId& id)
{
    return theOne(transaction.column<qint64>("select seq from jobs where id = ?", {id}), "job", id);
}

} // namespace

void JobRepository::add(const JobDetails& job, std::optional<qint64> memoryCap, const std::optional<OwnerId>& owner)
{
    m_transaction.execute(
        "insert into jobs (id, project_id, pipeline_id, version_id, type, state, trigger, created, "
        "owner, memory_cap, runtime_config, output_catalog) values (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        {job.id, job.project, job.pipeline, job.version, job.type, job.state, job.trigger, job.created, owner,
         memoryCap, column::from(job.runtimeConfig), job.catalogs.output});
    const qint64 seq = seqOf(m_transaction, job.id);
    for (const auto& [inputId, catalog] : job.catalogs.inputs)
        m_transaction.execute("insert into job_inputs values (?, ?, ?, null)", {seq, inputId, catalog});
}

void JobRepository::start(const JobId& id, const OwnerId& owner, Time now)
{
    m_transaction.execute("update jobs set state = 'running', owner = ?, started = ? where id = ?", {owner, now, id});
}

void JobRepository::record(const JobId& id, const JobProgress& progress)
{
    const qint64 seq = seqOf(m_transaction, id);
    m_transaction.execute("update jobs set activity = ?, lines_below_level = ? where seq = ?",
                          {progress.activity, progress.linesBelowLevel, seq});
    for (const auto& [inputId, version] : progress.inputVersions)
        m_transaction.execute("update job_inputs set version = ? where job = ? and input_id = ?",
                              {version, seq, inputId});
    for (const auto& [position, step] : progress.steps) {
        m_transaction.execute("replace into job_steps values (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                              {seq, position, step.name, step.kind, step.state, step.attempts, step.started, step.ended,
                               column::from(step.counters), step.percent});
    }
    for (const auto& [name, value] : progress.metrics)
        m_transaction.execute("replace into job_metrics values (?, ?, ?)", {seq, name, value});
}

void JobRepository::requestCancel(const JobId& id)
{
    m_transaction.execute("update jobs set cancel_requested = 1 where id = ?", {id});
}

void JobRepository::finish(const JobId& id, const JobEnd& end, Time now)
{
    const qint64 seq = seqOf(m_transaction, id);
    m_transaction.execute("update jobs set state = ?, ended = ?, owner = null, activity = '', error_step = ?, "
                          "error_message = ?, output_version = ?, rows_published = ? where seq = ?",
                          {end.state, now, end.error ? Cell(end.error->step) : Cell(std::nullopt),
                           end.error ? Cell(end.error->message) : Cell(std::nullopt), end.outputVersion,
                           end.rowsPublished, seq});
    m_transaction.execute(
        "update job_steps set state = ?, ended = ?, percent = null where job = ? and state = 'running'",
        {end.state, now, seq});
    m_transaction.execute("update job_steps set state = 'skipped' where job = ? and state = 'submitted'", {seq});
}

void JobRepository::remove(const JobId& id)
{
    m_transaction.execute("delete from jobs where id = ?", {id});
}

std::optional<LiveJob> JobRepository::live(const JobId& id)
{
    return firstLive(m_transaction, "where id = ? and ended is null", {id});
}

std::vector<LiveJob> JobRepository::liveOf(const VersionId& version)
{
    return m_transaction.all(selectLive + QString("indexed by jobs_by_end where ended is null and version_id = ?"),
                             {version}, readLive);
}

std::vector<LiveJob> JobRepository::owned()
{
    return m_transaction.all(selectLive + QString("where owner is not null"), {}, readLive);
}

std::vector<Demand> JobRepository::runningDemands()
{
    return m_transaction.all(selectLive + QString("where state = 'running'"), {},
                             [](Statement& row) { return readLive(row).demand; });
}

std::optional<LiveJob> JobRepository::nextOf(const PipelineId& pipeline)
{
    return firstLive(m_transaction,
                     "indexed by queued_jobs where state = 'submitted' and pipeline_id = ? order by seq limit 1",
                     {pipeline});
}

void JobRepository::visitQueue(const std::function<bool(const LiveJob&)>& visit)
{
    Statement row = m_transaction.query(
        selectLive
        + QString("as job where state = 'submitted' and seq = (select min(seq) from jobs indexed by queued_jobs "
                  "where state = 'submitted' and pipeline_id = job.pipeline_id) order by seq"));
    while (row.next() && visit(readLive(row))) {}
}

} // namespace penstock
