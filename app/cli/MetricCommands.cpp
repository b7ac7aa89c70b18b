#include "app/cli/Common.h"
#include "engine/control/MetricHistory.h"

namespace penstock::cli {
namespace {

void printJobMetrics(Invocation& call)
{
    Listing listing(call, {"METRIC", "VALUE"}, {false, true});
    for (const Measurement& measured : measurementsOf(givenJob(call))) {
        listing.add(measured.metric.name,
                    Json::object({{"name", measured.metric.name}, {"value", Json::number(measured.digits)}}),
                    {measured.metric.name, measured.digits});
    }
    listing.finish("The job has not started, so it has no metrics.");
}

void printVersionMetrics(Invocation& call)
{
    const VersionMetrics history =
        MetricHistory(call.engine())
            .of(givenVersion(call).id, call.all("--metric"), call.number("--limit").value_or(MetricHistory::usualJobs));
    QStringList known;
    for (const Metric& metric : history.known)
        known << metric.name;
    for (const QString& name : history.chosen) {
        if (!history.jobs.empty() && !known.contains(name)) {
            throw NotFound(phrase("None of these jobs has the metric {}.{} `penstock job metrics JOB` lists a job's.",
                                  name, didYouMean(name, known)));
        }
    }

    std::vector<bool> alignRight(3, false);
    alignRight.resize(alignRight.size() + history.chosen.size(), true);
    Listing listing(call, QStringList{"JOB", "STATE", "STARTED"} + history.chosen, alignRight);
    for (const auto& [job, values] : history.jobs) {
        QStringList cells{job.id.brief(), word(job.state), localText(job.started)};
        Json::Fields numbers;
        for (const QString& name : history.chosen) {
            const bool has = values.contains(name);
            cells << (has ? values.at(name) : "-");
            numbers.emplace_back(name, has ? Json::number(values.at(name)) : Json());
        }
        const Json json = Json::object(
            {{"id", job.id}, {"state", job.state}, {"started", job.started}, {"metrics", Json::object(numbers)}});
        listing.add(job.id.text(), json, cells);
    }
    listing.finish("No job of this version has run to its end.");
}

} // namespace

Commands metricCommands()
{
    return {
        {"job metrics",
         "Lists a job's metrics: its own, its steps' and the custom ones.",
         "1a2b3c4d",
         {jobArgument()},
         {},
         printJobMetrics},
        {"pipeline version metrics",
         "Lists metrics over a version's finished jobs, newest first.",
         "purchases 1 --metric revenue --metric step.Parser.duration_ms",
         versionArguments(),
         {{"--metric", "NAME", "Default: the job's own and the custom ones", Option::Takes::OneEachTime},
          {"--limit", "N",
           phrase("Among the newest N jobs, up to {}. Default: {}", grouped(MetricHistory::maxJobs),
                  MetricHistory::usualJobs)}},
         printVersionMetrics},
    };
}

} // namespace penstock::cli
