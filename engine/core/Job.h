#pragma once

#include "engine/core/LogLevel.h"
#include "engine/core/Pipeline.h"

namespace penstock {

enum class Trigger { Manual, Schedule, Change, Backfill, Retry };

template <>
struct Words<Trigger> {
    static constexpr auto noun = "trigger";
    static constexpr std::array all{"manual", "schedule", "change", "backfill", "retry"};
};

using Counters = std::map<QString, qint64>;
/// Numbers as text, so that they stay exact.
using Metrics = std::map<QString, QString>;

/// How far one step of a job has come.
struct StepRecord {
    QString name;
    QString kind;
    StepState state = StepState::Submitted;
    int attempts = 0;
    std::optional<Time> started;
    std::optional<Time> ended;
    Counters counters;
    std::optional<int> percent; ///< While it runs, if that is known.
};

struct JobError {
    QString step; ///< Empty where no step is at fault.
    QString message;
};

/// One execution of a version, as lists show it.
struct Job {
    JobId id;
    ProjectId project;
    PipelineId pipeline;
    QString pipelineName;
    VersionId version;
    int versionNumber = 0;
    JobType type = JobType::Batch;
    JobState state = JobState::Submitted;
    Trigger trigger = Trigger::Manual;
    Time created;
    std::optional<Time> started;
    std::optional<Time> ended;
    std::optional<JobError> error;
    bool cancelRequested = false;
    /// A submitted job: what it waits for ("Waiting for a free slot"). A running one: its steps ("Render, 64 %").
    QString activity;
    qint64 rowsPublished = 0;
    Tick tick;
    int attempts = 0;
};

/// A job with all that it ran, read and wrote.
struct JobDetails : Job {
    CatalogBinding catalogs;
    RuntimeConfig runtimeConfig;
    std::map<QString, qint64> inputVersions; ///< By input catalog ID, once it has started.
    std::optional<qint64> outputVersion; ///< That it published.
    std::vector<StepRecord> steps;
    Metrics metrics;
    qint64 linesBelowLevel = 0;
    InputPins pins;
    std::map<QString, LogLevel> loggers; ///< Levels for this job alone, over its version's.
    std::optional<JobId> retryOf;
    bool resumes = false; ///< It takes over the finished steps of `retryOf`.
};

/// Which jobs. Finished jobs fall in a period by their end; submitted and running ones always do.
struct JobFilter {
    Scope project;
    std::optional<JobState> state;
    std::optional<JobType> type;
    std::optional<PipelineId> pipeline;
    std::optional<VersionId> version;
    std::optional<Time> since;
    std::optional<Time> until; ///< Exclusive. A period that has an end leaves out unfinished jobs.

    bool operator==(const JobFilter&) const = default;
};

struct JobOrder {
    enum class By { Created, State, Pipeline, Duration };

    By by = By::Created;
    bool descending = true;

    bool operator==(const JobOrder&) const = default;
};

/// A stretch of a long list.
struct Page {
    qint64 offset = 0;
    qint64 limit = 100;
};

/// A number for each JobState.
struct StateCounts {
    std::array<qint64, Words<JobState>::all.size()> values{};

    qint64& operator[](JobState state) { return values.at(static_cast<size_t>(state)); }
    qint64 operator[](JobState state) const { return values.at(static_cast<size_t>(state)); }
    bool operator==(const StateCounts&) const = default;
};

/// The logging URL: it opens the job in the console.
inline QString jobUrl(const JobId& job)
{
    return "penstock://jobs/" + job.text();
}

/// Opens the version in the console.
inline QString versionUrl(const VersionId& version)
{
    return "penstock://versions/" + version.text();
}

} // namespace penstock
