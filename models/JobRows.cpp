#include "models/JobRows.h"

#include "engine/control/Dashboard.h"
#include "engine/control/Jobs.h"
#include "models/Navigator.h"
#include "models/ScheduleRows.h"
#include "models/Wording.h"

namespace penstock {
namespace {

TableCell durationCell(std::optional<Time> started, std::optional<Time> ended, Time now)
{
    const auto duration = elapsed(started, ended, now);
    return {duration ? durationText(*duration) : QString()};
}

TableCell detailCell(const Job& job)
{
    switch (job.state) {
    case JobState::Submitted:
        return {.text = job.activity, .tone = Tone::Muted};
    case JobState::Running:
        return {job.cancelRequested ? "Stopping" : job.activity};
    case JobState::Completed:
        return {counted(job.rowsPublished, "row") + " published"};
    case JobState::Failed:
    case JobState::Canceled:
        break;
    }
    if (!job.error)
        return {};
    const auto& [step, message] = *job.error;
    return {.text = step.isEmpty() ? message : step + ": " + message,
            .tone = job.state == JobState::Failed ? Tone::Danger : Tone::Muted};
}

TableCell triggerCell(const Job& job)
{
    return {job.trigger == Trigger::Change ? "New data" : title(job.trigger),
            job.tick.previous ? "For " + exactTimeText(job.tick.time) : QString()};
}

TableRow jobRow(const Job& job, Time now)
{
    return {job.id.text(),
            {stateCell(lookOf(job.state)),
             {job.pipelineName},
             {phrase("v{}", job.versionNumber)},
             triggerCell(job),
             timeCell(job.started, now),
             durationCell(job.started, job.ended, now),
             detailCell(job)}};
}

/// Oldest first. Height is duration, and only a failure reaches the top, so that it shows without colour too.
std::vector<MiniBar> lastJobBars(const std::vector<Job>& newestFirst, Time now)
{
    const auto milliseconds = [now](const Job& job) {
        return static_cast<double>(elapsed(job.started, job.ended, now).value_or(Duration()).count());
    };
    double longest = 1;
    for (const Job& job : newestFirst)
        longest = std::max(longest, milliseconds(job));
    std::vector<MiniBar> bars;
    for (auto job = newestFirst.rbegin(); job != newestFirst.rend(); ++job) {
        bars.push_back({placeOf(job->id).link(),
                        job->state == JobState::Failed ? 1 : 0.65 * milliseconds(*job) / longest,
                        lookOf(job->state).tone, jobSummary(*job, now)});
    }
    return bars;
}

TableRow overviewRow(const PipelineOverview& overview, Time now)
{
    TableCell history{.text = "None yet", .tone = Tone::Muted};
    if (!overview.lastJobs.empty()) {
        const auto failed = std::ranges::count(overview.lastJobs, JobState::Failed, &Job::state);
        history = {.text = phrase("{}, {} failed", counted(std::ssize(overview.lastJobs), "job"), failed),
                   .bars = lastJobBars(overview.lastJobs, now)};
    }
    TableCell next{.text = "no version yet", .tone = Tone::Muted};
    if (overview.currentVersion)
        next = nextRunCell(*overview.currentVersion, now);
    return {overview.pipeline.id.text(),
            {{.text = overview.pipeline.name, .strong = true}, {title(overview.type)}, history, next}};
}

TableRow catalogUseRow(const QString& role, const Hrn& catalog, const QString& version)
{
    return {role,
            {{.text = role, .tone = Tone::Muted},
             {.text = catalog.resource(), .toolTip = catalog.text(), .link = placeOf(catalog).link()},
             {version}}};
}

} // namespace

std::optional<Duration> elapsed(std::optional<Time> started, std::optional<Time> ended, Time now)
{
    return started ? std::optional(std::max(ended.value_or(now) - *started, Duration())) : std::nullopt;
}

QString jobSummary(const Job& job, Time now)
{
    QStringList parts{title(job.state), exactTimeText(job.started.value_or(job.created))};
    if (const auto duration = elapsed(job.started, job.ended, now))
        parts << durationText(*duration);
    return parts.join(" · ");
}

QString triggerText(const Job& job, Time now)
{
    switch (job.trigger) {
    case Trigger::Schedule:
        return "scheduled for " + timeText(job.tick.time, now);
    case Trigger::Change:
        return "started by new data";
    case Trigger::Backfill:
        return "backfill for " + timeText(job.tick.time, now);
    case Trigger::Retry:
        return "a retry";
    case Trigger::Manual:
        break;
    }
    return "started by hand";
}

TableColumns jobColumns()
{
    return {{"State"}, {"Pipeline"}, {"Version"}, {"Trigger"}, {"Started"}, {"Duration"}, {"Detail"}};
}

std::optional<JobOrder::By> jobOrderOf(int column)
{
    using enum JobOrder::By;
    static const std::map<int, JobOrder::By> orders{{0, State}, {1, Pipeline}, {4, Created}, {5, Duration}};
    return orders.contains(column) ? std::optional(orders.at(column)) : std::nullopt;
}

RowSource jobSource(const JobSelection& selection, const JobOrder& order)
{
    return {
        [=](const Engine& engine) { return Jobs(engine).count(selection.at(engine.clock().now())); },
        [=](const Engine& engine, const Page& page) {
            const Time now = engine.clock().now();
            std::vector<TableRow> rows;
            for (const Job& job : Jobs(engine).list(selection.at(now), page, order))
                rows.push_back(jobRow(job, now));
            return rows;
        },
        [=](const Engine& engine, const QString& key) {
            return Jobs(engine).position(JobId(key), selection.at(engine.clock().now()), order);
        },
    };
}

TableColumns overviewColumns()
{
    return {{"Pipeline"}, {"Type"}, {"Last 20 jobs"}, {"Next run"}};
}

RowSource overviewSource(const JobFilter& filter)
{
    return {
        [=](const Engine& engine) { return Dashboard(engine).pipelineCount(filter); },
        [=](const Engine& engine, const Page& page) {
            std::vector<TableRow> rows;
            for (const PipelineOverview& overview : Dashboard(engine).pipelines(filter, page))
                rows.push_back(overviewRow(overview, engine.clock().now()));
            return rows;
        },
    };
}

TableColumns stepColumns()
{
    return {{"State"}, {"Step"}, {"Kind"}, {"Started"}, {"Duration"}, {"Attempts"}, {"Progress"}};
}

std::vector<TableRow> stepRows(const JobDetails& job, Time now)
{
    std::vector<TableRow> rows;
    for (const StepRecord& step : job.steps) {
        TableCell progress;
        if (step.state == StepState::Running && step.percent)
            progress = {.text = phrase("{} %", *step.percent), .percent = step.percent};
        else if (const auto out = step.counters.find("records_out"); out != step.counters.end())
            progress = {counted(out->second, "row")};
        rows.push_back({step.name,
                        {stateCell(lookOf(step.state)),
                         {.text = step.name, .strong = true},
                         {step.kind},
                         timeCell(step.started, now),
                         durationCell(step.started, step.ended, now),
                         {.text = step.attempts > 0 ? grouped(step.attempts) : QString(),
                          .tone = step.attempts > 1 ? Tone::Warning : Tone::Plain,
                          .strong = step.attempts > 1},
                         progress}});
    }
    return rows;
}

TableColumns jobDataColumns()
{
    return {{"Role"}, {"Name"}, {"Value"}};
}

std::vector<TableRow> jobDataRows(const JobDetails& job)
{
    std::vector<TableRow> rows;
    for (const auto& [id, catalog] : job.catalogs.inputs) {
        const auto read = job.inputVersions.find(id);
        rows.push_back(
            catalogUseRow("Input " + id, catalog,
                          read == job.inputVersions.end() ? "Not read" : phrase("Read version {}", read->second)));
    }
    rows.push_back(
        catalogUseRow("Output", job.catalogs.output,
                      job.outputVersion ? phrase("Published version {}", *job.outputVersion) : "Nothing published"));
    rows.push_back(
        {"time", {{.text = "Parameter", .tone = Tone::Muted}, {"scheduledTime"}, {exactTimeText(job.tick.time)}}});
    if (job.retryOf) {
        rows.push_back({"retry",
                        {{.text = "Retry of", .tone = Tone::Muted},
                         {.text = "Job " + job.retryOf->brief(), .link = placeOf(*job.retryOf).link()},
                         {job.resumes ? "With its inputs and finished steps" : "From the start, with the latest"}}});
    }
    for (const auto& [name, value] : job.runtimeConfig)
        rows.push_back({'$' + name, {{.text = "Parameter", .tone = Tone::Muted}, {name}, {value}}});
    return rows;
}

} // namespace penstock
