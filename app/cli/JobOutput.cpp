#include "app/cli/JobOutput.h"

#include "app/cli/Background.h"
#include "app/cli/Common.h"
#include "engine/control/Catalogs.h"
#include "engine/control/JobLogs.h"
#include "engine/control/Jobs.h"

#include <QRegularExpression>

#include <unistd.h>

#include <set>

namespace penstock::cli {
namespace {

constexpr qint64 jobsPerPage = 500;
constexpr int jobsOnTerminal = 50;
constexpr size_t warningsShown = 10;
constexpr int barWidth = 20;
constexpr std::chrono::seconds stopPatience(5);

QString tookText(std::optional<Time> started, std::optional<Time> ended)
{
    return started && ended ? durationText(*ended - *started) : QString();
}

QString progressText(const JobDetails& job)
{
    if (job.steps.empty())
        return job.activity;
    int percents = 0;
    for (const StepRecord& step : job.steps) {
        if (step.state != StepState::Submitted)
            percents += step.state == StepState::Running ? step.percent.value_or(0) : 100;
    }
    const int filled = percents * barWidth / (100 * static_cast<int>(job.steps.size()));
    return phrase("[{}] {}", QString(filled, '#').leftJustified(barWidth, '.'), job.activity);
}

QString stepStateText(const StepRecord& step)
{
    if (step.attempts > 1)
        return phrase("{}, attempt {}", word(step.state), step.attempts);
    return word(step.state) + (step.attempts == 0 && step.state == StepState::Completed ? " earlier" : "");
}

void printSteps(const JobDetails& job)
{
    if (job.steps.empty())
        return;
    Table table({"STEP", "STATE", "TOOK", "COUNTERS"}, {false, false, true});
    for (const StepRecord& step : job.steps) {
        QStringList counters;
        for (const auto& [name, count] : step.counters)
            counters << name + ' ' + grouped(count);
        table.add({step.name, stepStateText(step), tookText(step.started, step.ended), counters.join(", ")});
    }
    table.finish();
}

void tellWarnings(Invocation& call, const JobDetails& job)
{
    for (const LogEntry& entry : JobLogs(call.engine()).open(job.id).last(warningsShown, {.level = LogLevel::Warn})) {
        // The job's error comes last, and says it already.
        if (!job.error || (entry.level != LogLevel::Error && !job.error->message.contains(entry.message)))
            tell(phrase("{} {}: {}", word(entry.level), entry.logger, entry.message));
    }
}

void printPublished(Invocation& call, const JobDetails& job)
{
    const Hrn& catalog = job.catalogs.output;
    Fields layers;
    for (const Layer& layer : Catalogs(call.engine()).snapshot(catalog, job.outputVersion).layers) {
        if (layer.changedInVersion == job.outputVersion)
            layers.emplace_back("  " + layer.name, counted(layer.content.rows(), "row"));
    }
    print(phrase("Published version {} of {}:", *job.outputVersion, catalog.text()));
    printFields(layers);
    if (layers.empty())
        return;
    static const QRegularExpression plainName(R"(\A[A-Za-z_]\w*\z)");
    const QString layer = layers.back().first.trimmed();
    const QString sql = "select * from " + (plainName.match(layer).hasMatch() ? layer : '"' + layer + '"');
    tell("\nTo see the rows: " + call.suggestion({"catalog", "query", catalog.resource(), sql}));
}

} // namespace

Options jobListOptions()
{
    return {{"--state", "STATE", "Only jobs that are " + listed(allWords<JobState>(), "or")},
            {"--since", "PERIOD", "Only jobs that are live, or ended within a period such as 30m, 24h or 7d"},
            {"--limit", "N", phrase("Only the newest N. Default: all, or {} in a terminal's table", jobsOnTerminal)}};
}

void listJobs(Invocation& call, JobFilter filter)
{
    filter.state = call.choice<JobState>("--state");
    if (call.has("--since"))
        filter.since = call.engine().clock().now() - parseDuration(call.text("--since"));
    const bool abridged = !call.has("--limit") && call.format() == Format::Text && ::isatty(STDOUT_FILENO);
    const qint64 limit = call.number("--limit").value_or(abridged ? jobsOnTerminal : std::numeric_limits<int>::max());

    Jobs jobs(call.engine());
    Listing listing(call, {"ID", "PIPELINE", "VERSION", "STATE", "CREATED", "TOOK", "NOTE"},
                    {false, false, true, false, false, true});
    qint64 shown = 0;
    std::set<JobId> pageBefore; // A job that is submitted meanwhile pushes others onto the next page.
    for (Page page{.limit = std::min(limit, jobsPerPage)}; shown < limit; page.offset += page.limit) {
        std::set<JobId> thisPage;
        for (const Job& job : jobs.list(filter, page)) {
            thisPage.insert(job.id);
            if (pageBefore.contains(job.id) || shown++ >= limit)
                continue;
            const QString note = job.error ? job.error->message.section('\n', 0, 0) : job.activity;
            listing.add(job.id.text(), call.format() == Format::Json ? toJson(jobs.get(job.id)) : Json(),
                        {job.id.brief(), job.pipelineName, QString::number(job.versionNumber), word(job.state),
                         localText(job.created), tookText(job.started, job.ended), note});
        }
        if (std::cmp_less(thisPage.size(), page.limit))
            break;
        pageBefore = std::move(thisPage);
    }
    listing.finish("No jobs.");
    if (const qint64 total = abridged ? jobs.count(filter) : 0; total > limit)
        tell(phrase("These are the newest {} of {} jobs. Use --limit for more.", limit, grouped(total)));
}

void printJob(const JobDetails& job)
{
    const auto atVersion = [](const Hrn& catalog, std::optional<qint64> version) {
        return version ? phrase("{}, version {}", catalog.text(), *version) : catalog.text();
    };
    QStringList inputs;
    for (const auto& [id, catalog] : job.catalogs.inputs)
        inputs << id + ": "
                + atVersion(catalog,
                            job.inputVersions.contains(id) ? std::optional(job.inputVersions.at(id)) : std::nullopt);
    printFields(
        {{"Job", job.id.text()},
         {"Pipeline", phrase("{}, version {}", job.pipelineName, job.versionNumber)},
         {"State", word(job.state)},
         {"Activity", job.activity},
         {"Failed step", job.error ? job.error->step : QString()},
         {"Error", job.error ? job.error->message : QString()},
         {"Trigger", word(job.trigger)},
         {"Retry of", job.retryOf ? job.retryOf->text() : QString()},
         {"Scheduled for", job.tick.time != job.created || job.tick.previous ? localText(job.tick.time) : QString()},
         {"Attempts", job.attempts > 1 ? QString::number(job.attempts) : QString()},
         {"Created", localText(job.created)},
         {"Started", localText(job.started)},
         {"Ended", localText(job.ended)},
         {"Took", tookText(job.started, job.ended)},
         {"Inputs", inputs.join('\n')},
         {"Output", atVersion(job.catalogs.output, job.outputVersion)},
         {"Parameters", runtimeConfigText(job.runtimeConfig)},
         {"Metrics", runtimeConfigText(job.metrics)},
         {"Logging URL", jobUrl(job.id)}});
    if (!job.steps.empty())
        print({});
    printSteps(job);
}

JobDetails followJob(Invocation& call, const JobId& id, const std::function<bool(JobState)>& isDone,
                     std::optional<Duration> timeout)
{
    StatusLine status;
    const auto look = [&](const JobDetails& job) {
        if (call.format() != Format::Quiet)
            status.show(progressText(job));
        return isDone(job.state);
    };
    return Jobs(call.engine()).watch(id, look, call.interruption().token(), timeout);
}

JobDetails awaitStop(Invocation& call, const JobId& id)
{
    const StatusLine status("Stopping the job");
    return Jobs(call.engine())
        .watch(
            id, [](const JobDetails& job) { return isFinished(job.state); }, {}, stopPatience);
}

QString outcomeText(const JobDetails& job)
{
    const QString subject = "Job " + job.id.brief();
    if (job.state == JobState::Completed)
        return phrase("{} completed in {}.", subject, tookText(job.started, job.ended));
    if (job.state == JobState::Canceled)
        return subject + " was canceled.";
    if (job.state != JobState::Failed)
        return phrase("{} is {}.", subject, job.cancelRequested ? "stopping" : word(job.state));
    const JobError error = job.error.value_or(JobError());
    return phrase("{} failed{}: {}", subject, error.step.isEmpty() ? "" : " in the step " + error.step, error.message);
}

void reportOutcome(Invocation& call, const JobDetails& job)
{
    try {
        call.result(job.id.text(), toJson(job), [&] {
            printSteps(job);
            print({});
            tellWarnings(call, job);
            if (job.state == JobState::Completed)
                print(outcomeText(job) + (job.outputVersion ? "" : " It published nothing."));
            if (job.outputVersion)
                printPublished(call, job);
        });
    } catch (const ReaderGone&) {
        // The exit status is still the job's.
    }
    if (job.state != JobState::Completed)
        throw Failed(outcomeText(job));
}

void reportSubmitted(Invocation& call, const JobId& id)
{
    ensureJobRuns(call, id);
    if (!call.has("--wait")) {
        call.result(id.text(), toJson(Jobs(call.engine()).get(id)), phrase("Submitted job {}.", id.text()));
        return;
    }
    const JobDetails job = followJob(call, id);
    if (!isFinished(job.state))
        throw Failed("The job goes on. To stop it: " + call.suggestion({"job", "cancel", id.brief()}));
    reportOutcome(call, job);
}

Option waitOption()
{
    return {"--wait", "", "Follow the job, and exit with 3 unless it completes"};
}

} // namespace penstock::cli
