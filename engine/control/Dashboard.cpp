#include "engine/control/Dashboard.h"

#include "engine/control/JobLifecycle.h"
#include "engine/store/JobHistory.h"
#include "engine/store/PipelineRepository.h"
#include "engine/store/VersionRepository.h"

namespace penstock {
namespace {

constexpr qint64 medianSample = 1000;
constexpr qint64 jobsInOverview = 20;

JobFilter inState(JobFilter filter, std::optional<JobState> state)
{
    filter.state = state;
    return filter;
}

} // namespace

JobStatistics Dashboard::statistics(const JobFilter& filter, const std::vector<Time>& bucketStarts)
{
    auto transaction = m_context.store.read();
    JobHistory history(transaction);
    JobStatistics statistics;

    // The first bucket reaches back to the period's start, so the buckets add up to the totals.
    for (size_t index = 0; index < std::max<size_t>(bucketStarts.size(), 1); ++index) {
        JobFilter bucket = inState(filter, std::nullopt);
        if (index > 0)
            bucket.since = std::max(bucketStarts[index], filter.since.value_or(Time::min()));
        if (index + 1 < bucketStarts.size())
            bucket.until = std::min(bucketStarts[index + 1], filter.until.value_or(Time::max()));
        const StateCounts counts = history.countByState(bucket);
        std::ranges::transform(statistics.totals.values, counts.values, statistics.totals.values.begin(), std::plus());
        statistics.buckets.push_back(counts);
    }
    statistics.buckets.resize(bucketStarts.size());

    const StateCounts& totals = statistics.totals;
    if (totals[JobState::Failed] > 0)
        statistics.latestFailed = history.lastEnd(inState(filter, JobState::Failed));
    if (totals[JobState::Canceled] > 0)
        statistics.latestCanceled = history.lastEnd(inState(filter, JobState::Canceled));
    if (totals[JobState::Completed] > 0) {
        std::vector<Duration> durations = history.durations(inState(filter, JobState::Completed), medianSample);
        std::ranges::sort(durations);
        statistics.medianCompleted = (durations[(durations.size() - 1) / 2] + durations[durations.size() / 2]) / 2;
    }
    for (const Job& job : history.list(inState(filter, JobState::Running), {0, totals[JobState::Running]}))
        ++statistics.runningByType[job.type];
    std::vector<Job> oldest = history.list(inState(filter, JobState::Submitted), {0, 1}, {.descending = false});
    explainWaits(m_context, transaction, oldest);
    if (!oldest.empty())
        statistics.oldestWait = oldest.front().activity;
    return statistics;
}

qint64 Dashboard::pipelineCount(const JobFilter& filter)
{
    auto transaction = m_context.store.read();
    return JobHistory(transaction).countPipelines(filter);
}

std::vector<PipelineOverview> Dashboard::pipelines(const JobFilter& filter, const Page& page)
{
    auto transaction = m_context.store.read();
    JobHistory history(transaction);
    std::vector<PipelineOverview> overviews;
    for (const PipelineId& id : history.pipelinesByLastJob(filter, page)) {
        PipelineOverview overview{.pipeline = PipelineRepository(transaction).get(id),
                                  .currentVersion = VersionRepository(transaction).current(id),
                                  .lastJobs = history.list({.pipeline = id}, {0, jobsInOverview})};
        if (!overview.lastJobs.empty())
            overview.type = overview.lastJobs.front().type;
        overviews.push_back(std::move(overview));
    }
    return overviews;
}

} // namespace penstock
