#pragma once

#include "app/cli/Invocation.h"

/// Showing jobs, and waiting for them.
namespace penstock::cli {

/// Newest first, a page at a time.
void listJobs(Invocation& call, JobFilter filter);
/// The options that `listJobs` reads.
Options jobListOptions();

void printJob(const JobDetails& job);

/// Shows the job's progress on a terminal until `isDone`, Ctrl-C or the timeout. Returns the job as last seen.
JobDetails followJob(Invocation& call, const JobId& id, const std::function<bool(JobState)>& isDone = isFinished,
                     std::optional<Duration> timeout = {});

/// Gives a job that was told to stop a few seconds to do so. Returns it as last seen.
JobDetails awaitStop(Invocation& call, const JobId& id);

/// "Job 1a2b3c4d failed in the step Parser: ...", or in whatever state it is.
QString outcomeText(const JobDetails& job);

/// Prints the steps, warnings and published layers of a job that was waited for. Throws Failed unless it completed.
void reportOutcome(Invocation& call, const JobDetails& job);

/// Sees to it that a job that was just submitted runs, and prints it: at once, or with `waitOption` when it has ended.
void reportSubmitted(Invocation& call, const JobId& id);
Option waitOption();

} // namespace penstock::cli
