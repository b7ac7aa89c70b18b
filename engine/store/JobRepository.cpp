#include "engine/store/JobRepository.h"

#include "engine/store/JsonColumns.h"

namespace penstock {
namespace {

constexpr auto selectLive = "select id, version_id, state, owner, cancel_requested, pipeline_id, memory_cap, started, "
                            "not_before, trigger, attempts, held, loggers, "
                            "(select last_duration from pipelines where id = pipeline_id) from jobs ";

LiveJob readLive(Statement& row)
{
    LiveJob job;
    row.read(job.id, job.version, job.state, job.owner, job.cancelRequested, job.demand.pipeline, job.demand.memoryCap,
             job.demand.started, job.demand.notBefore, job.trigger, job.attempts, job.held);
    job.loggers = column::toLoggers(row.take<QString>());
    job.demand.lastDuration = Duration(row.take<qint64>());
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

void addInputs(Transaction& transaction, const JobDetails& job)
{
    const qint64 seq = seqOf(transaction, job.id);
    for (const auto& [inputId, catalog] : job.catalogs.inputs)
        transaction.execute("insert into job_inputs values (?, ?, ?, null)", {seq, inputId, catalog});
}

} // namespace

void JobRepository::add(const JobDetails& job, std::optional<qint64> memoryCap, const std::optional<OwnerId>& owner)
{
    m_transaction.execute(
        "insert into jobs (id, project_id, pipeline_id, version_id, type, state, trigger, created, "
        "owner, memory_cap, runtime_config, output_catalog, scheduled_time, previous_scheduled_time, timezone, pins, "
        "loggers, retry_of, resumes) values (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        {job.id, job.project, job.pipeline, job.version, job.type, job.state, job.trigger, job.created, owner,
         memoryCap, column::from(job.runtimeConfig), job.catalogs.output, job.tick.time, job.tick.previous,
         job.tick.timezone, column::from(job.pins), column::from(job.loggers), job.retryOf, job.resumes});
    addInputs(m_transaction, job);
}

void JobRepository::rebind(const JobDetails& job, std::optional<qint64> memoryCap)
{
    m_transaction.execute("update jobs set version_id = ?, type = ?, memory_cap = ?, runtime_config = ?, "
                          "output_catalog = ?, pins = ?, resumes = 0 where id = ?",
                          {job.version, job.type, memoryCap, column::from(job.runtimeConfig), job.catalogs.output,
                           column::from(job.pins), job.id});
    m_transaction.execute("delete from job_inputs where job = ?", {seqOf(m_transaction, job.id)});
    addInputs(m_transaction, job);
}

void JobRepository::hold(const PipelineId& pipeline, bool held)
{
    m_transaction.execute("update jobs indexed by queued_jobs set held = ? where state = 'submitted' and "
                          "pipeline_id = ? and attempts = 0 and trigger not in ('manual', 'retry')",
                          {held, pipeline});
}

void JobRepository::passTurn(const PipelineId& pipeline)
{
    m_transaction.execute("update jobs set has_turn = 0 where has_turn = 1 and pipeline_id = ?", {pipeline});
    // A job that is between attempts goes first, also where older ones were freed meanwhile.
    m_transaction.execute(R"(
        update jobs set has_turn = 1 where seq = coalesce(
            (select seq from jobs indexed by retrying_jobs where state = 'submitted' and attempts > 0 and pipeline_id = ?1),
            (select seq from jobs indexed by queued_jobs where state = 'submitted' and pipeline_id = ?1 and held = 0
             order by trigger = 'backfill', seq limit 1)))",
                          {pipeline});
}

void JobRepository::start(const JobId& id, const OwnerId& owner, Time now)
{
    m_transaction.execute("update jobs set state = 'running', owner = ?, started = coalesce(started, ?), "
                          "attempts = attempts + 1, not_before = null where id = ?",
                          {owner, now, id});
}

void JobRepository::requeue(const JobId& id, const std::optional<OwnerId>& owner, Time notBefore)
{
    m_transaction.execute("update jobs set state = 'submitted', owner = ?, not_before = ?, activity = '' where id = ?",
                          {owner, notBefore, id});
    m_transaction.execute(
        "update job_steps set state = 'submitted', percent = null where job = ? and state = 'running'",
        {seqOf(m_transaction, id)});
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
    m_transaction.execute(
        "update jobs set state = ?, ended = ?, owner = null, activity = '', error_step = ?, "
        "error_message = ?, output_version = ?, rows_published = ?, "
        "publications_before = (select publications from pipelines where id = pipeline_id) where seq = ?",
        {end.state, now, end.error ? Cell(end.error->step) : Cell(std::nullopt),
         end.error ? Cell(end.error->message) : Cell(std::nullopt), end.outputVersion, end.rowsPublished, seq});
    m_transaction.execute(
        "update job_steps set state = ?, ended = ?, percent = null where job = ? and state = 'running'",
        {end.state, now, seq});
    m_transaction.execute("update job_steps set state = 'skipped' where job = ? and state = 'submitted'", {seq});
    m_transaction.execute(R"(
        update pipelines set
            last_duration = coalesce(j.ended - j.started, last_duration),
            last_success_time = iif(j.state = 'completed', max(j.scheduled_time, coalesce(last_success_time, 0)),
                                    last_success_time),
            publications = publications + (j.output_version is not null)
        from jobs j where j.seq = ? and pipelines.id = j.pipeline_id)",
                          {seq});
    m_transaction.execute("insert or ignore into completed_ticks select pipeline_id, scheduled_time from jobs "
                          "where seq = ? and state = 'completed' and previous_scheduled_time is not null",
                          {seq});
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
    return m_transaction.all(
        selectLive + QString("indexed by jobs_by_end where ended is null and version_id = ? order by seq"), {version},
        readLive);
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

std::optional<LiveJob> JobRepository::runningOf(const PipelineId& pipeline)
{
    return firstLive(m_transaction, "indexed by one_running_job where state = 'running' and pipeline_id = ?",
                     {pipeline});
}

bool JobRepository::hasWaitingBackfill(const PipelineId& pipeline)
{
    return m_transaction
        .value<bool>("select 1 from jobs indexed by queued_jobs where state = 'submitted' and pipeline_id = ? and "
                     "trigger = 'backfill'",
                     {pipeline})
        .has_value();
}

std::optional<LiveJob> JobRepository::nextOf(const PipelineId& pipeline)
{
    return firstLive(m_transaction, "where has_turn = 1 and pipeline_id = ?", {pipeline});
}

void JobRepository::visitQueue(const std::function<bool(const LiveJob&)>& visit)
{
    Statement row =
        m_transaction.query(selectLive + QString("indexed by jobs_in_turn where has_turn = 1 order by seq"));
    while (row.next() && visit(readLive(row))) {}
}

PipelineRecord JobRepository::recordOf(const PipelineId& pipeline)
{
    Statement row = m_transaction.query(R"(
        select last_success_time, (select ended from jobs where pipeline_id = ?1 order by seq desc limit 1)
        from pipelines where id = ?1)",
                                        {pipeline});
    PipelineRecord record;
    if (row.next())
        row.read(record.lastSuccessTime, record.lastEnd);
    return record;
}

std::vector<JobState> JobRepository::retriesOf(const JobId& id)
{
    return m_transaction.column<JobState>(R"(
        select other.state from jobs j join jobs other on other.pipeline_id = j.pipeline_id
        where j.id = ? and other.trigger = 'retry' and other.scheduled_time = j.scheduled_time)",
                                          {id});
}

bool JobRepository::isSuperseded(const JobId& id)
{
    return m_transaction
        .value<bool>("select publications > publications_before from jobs j join pipelines p on p.id = j.pipeline_id "
                     "where j.id = ?",
                     {id})
        .value_or(true);
}

} // namespace penstock
