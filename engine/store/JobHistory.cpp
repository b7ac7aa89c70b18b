#include "engine/store/JobHistory.h"

#include "engine/store/JsonColumns.h"

namespace penstock {
namespace {

/// A WHERE clause with its values. Only the conditions that apply are in it, so that SQLite picks their index.
struct Where {
    QString sql = " where true";
    Cells values;

    Where& add(const QString& condition, const Cell& value)
    {
        if (!std::holds_alternative<std::monostate>(value.value)) {
            sql += " and " + condition;
            values.push_back(value);
        }
        return *this;
    }

    Cells paged(const Page& page) const
    {
        Cells all = values;
        all.insert(all.end(), {page.limit, page.offset});
        return all;
    }
};

Where jobsWhere(const JobFilter& filter)
{
    // A plus keeps SQLite from a wide index where a narrower one serves.
    const bool narrowed = filter.pipeline || filter.version || filter.since || filter.state;
    const bool finishedOnly = filter.until || (filter.state && isFinished(*filter.state));
    return Where()
        .add(narrowed ? "+project_id = ?" : "project_id = ?", filter.project)
        .add(filter.since && finishedOnly ? "+state = ?" : "state = ?", filter.state)
        .add("type = ?", filter.type)
        .add("pipeline_id = ?", filter.pipeline)
        .add("version_id = ?", filter.version)
        .add(finishedOnly ? "ended >= ?" : "(ended >= ? or ended is null)", filter.since)
        .add("ended < ?", filter.until);
}

Where overviewWhere(const JobFilter& filter)
{
    return Where()
        .add("project_id = ?", filter.project)
        .add("id = ?", filter.pipeline)
        .add(
            "coalesce((select type from jobs where pipeline_id = pipelines.id order by seq desc limit 1), 'batch') = ?",
            filter.type);
}

QString sortKey(JobOrder::By by)
{
    switch (by) {
    case JobOrder::By::State:
        return "state, seq";
    case JobOrder::By::Pipeline:
        return "(select lower(name) from pipelines where id = pipeline_id), seq";
    case JobOrder::By::Duration:
        return "coalesce(ended - started, -1), seq";
    case JobOrder::By::Created:
        break;
    }
    return "seq";
}

QString orderBy(const JobOrder& order)
{
    const QString key = sortKey(order.by);
    return " order by " + (order.descending ? QString(key).replace(", seq", " desc, seq") + " desc" : key);
}

constexpr auto jobColumns = "id, project_id, pipeline_id, (select name from pipelines where id = pipeline_id), "
                            "version_id, (select number from versions where id = version_id), type, state, trigger, "
                            "created, started, ended, cancel_requested, activity, rows_published, error_step, "
                            "error_message, scheduled_time, previous_scheduled_time, timezone, attempts";

Job readJob(Statement& row)
{
    Job job;
    std::optional<QString> errorStep;
    QString errorMessage;
    row.read(job.id, job.project, job.pipeline, job.pipelineName, job.version, job.versionNumber, job.type, job.state,
             job.trigger, job.created, job.started, job.ended, job.cancelRequested, job.activity, job.rowsPublished,
             errorStep, errorMessage, job.tick.time, job.tick.previous, job.tick.timezone, job.attempts);
    if (errorStep)
        job.error = JobError{*errorStep, errorMessage};
    return job;
}

StepRecord readStep(Statement& row)
{
    StepRecord step;
    row.read(step.name, step.kind, step.state, step.attempts, step.started, step.ended, step.percent);
    step.counters = column::toCounters(row.take<QString>());
    return step;
}

} // namespace

JobDetails JobHistory::get(const JobId& id)
{
    Statement row = m_transaction.query(phrase("select {}, seq, runtime_config, output_catalog, output_version, "
                                               "lines_below_level, retry_of, resumes, pins, "
                                               "loggers from jobs where id = ?",
                                               jobColumns),
                                        {id});
    if (!row.next())
        throw NotFound(phrase("There is no job {}.", id.text()));
    JobDetails job{readJob(row)};
    const auto seq = row.take<qint64>();
    job.runtimeConfig = column::toRuntimeConfig(row.take<QString>());
    row.read(job.catalogs.output, job.outputVersion, job.linesBelowLevel, job.retryOf, job.resumes);
    job.pins = column::toPins(row.take<QString>());
    job.loggers = column::toLoggers(row.take<QString>());

    for (Statement input =
             m_transaction.query("select input_id, catalog, version from job_inputs where job = ?", {seq});
         input.next();) {
        const auto inputId = input.take<QString>();
        input.read(job.catalogs.inputs[inputId]);
        if (const auto version = input.take<std::optional<qint64>>())
            job.inputVersions[inputId] = *version;
    }
    job.steps =
        m_transaction.all("select name, kind, state, attempts, started, ended, percent, counters from job_steps "
                          "where job = ? order by position",
                          {seq}, readStep);
    for (Statement metric = m_transaction.query("select name, value from job_metrics where job = ?", {seq});
         metric.next();)
        metric.read(job.metrics[metric.take<QString>()]);
    return job;
}

std::vector<JobId> JobHistory::startingWith(const Scope& scope, const QString& prefix)
{
    return m_transaction.column<JobId>(
        "select id from jobs where id >= ?1 and id < ?1 || '~' and project_id = coalesce(?2, project_id) limit 3",
        {prefix, scope});
}

std::vector<JobId> JobHistory::ids(const JobFilter& filter)
{
    const Where where = jobsWhere(filter);
    return m_transaction.column<JobId>("select id from jobs" + where.sql, where.values);
}

qint64 JobHistory::count(const JobFilter& filter)
{
    const Where where = jobsWhere(filter);
    return m_transaction.value<qint64>("select count(*) from jobs" + where.sql, where.values).value();
}

std::vector<Job> JobHistory::list(const JobFilter& filter, const Page& page, const JobOrder& order)
{
    // The rows to skip are counted in an index; only those on the page are read whole.
    const Where where = jobsWhere(filter);
    return m_transaction.all(
        phrase("select {0} from jobs where seq in (select seq from jobs{1}{2} limit ? offset ?){2}", jobColumns,
               where.sql, orderBy(order)),
        where.paged(page), readJob);
}

std::optional<qint64> JobHistory::position(const JobId& id, const JobFilter& filter, const JobOrder& order)
{
    const Where itself = jobsWhere(filter).add("id = ?", id);
    if (!m_transaction.value<qint64>("select seq from jobs" + itself.sql, itself.values))
        return std::nullopt;
    const Where before = jobsWhere(filter).add(
        phrase("({0}) {1} (select {0} from jobs where id = ?)", sortKey(order.by), order.descending ? ">" : "<"), id);
    return m_transaction.value<qint64>("select count(*) from jobs" + before.sql, before.values);
}

StateCounts JobHistory::countByState(const JobFilter& filter)
{
    // One pass with a sum for each state, where GROUP BY would sort.
    QStringList sums;
    for (const QString& state : allWords<JobState>())
        sums << phrase("total(state = '{}')", state);
    const Where where = jobsWhere(filter);
    Statement row = m_transaction.query(phrase("select {} from jobs{}", sums.join(", "), where.sql), where.values);
    row.next();
    StateCounts counts;
    for (qint64& count : counts.values)
        row.read(count);
    return counts;
}

std::optional<Time> JobHistory::lastEnd(const JobFilter& filter)
{
    const Where where = jobsWhere(filter);
    return m_transaction.value<Time>("select max(ended) from jobs" + where.sql, where.values);
}

std::vector<Duration> JobHistory::durations(const JobFilter& filter, qint64 limit)
{
    const Where where = jobsWhere(filter);
    return m_transaction.all("select ended - started from jobs indexed by jobs_by_end" + where.sql
                                 + " order by ended desc limit ? offset ?",
                             where.paged({0, limit}), [](Statement& row) { return Duration(row.take<qint64>()); });
}

std::vector<PipelineId> JobHistory::pipelinesByLastJob(const JobFilter& filter, const Page& page)
{
    const Where where = overviewWhere(filter);
    return m_transaction.column<PipelineId>(
        "select id from pipelines" + where.sql
            + " order by (select max(seq) from jobs where pipeline_id = pipelines.id) desc, name limit ? offset ?",
        where.paged(page));
}

qint64 JobHistory::countPipelines(const JobFilter& filter)
{
    const Where where = overviewWhere(filter);
    return m_transaction.value<qint64>("select count(*) from pipelines" + where.sql, where.values).value();
}

} // namespace penstock
