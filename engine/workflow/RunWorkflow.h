#pragma once

#include "engine/workflow/JobTables.h"

#include <functional>

namespace penstock {

class JobLog;

/// Hears, from any thread, what becomes of each step. Every step ends once, also one that never started.
class StepListener {
public:
    virtual ~StepListener() = default;

    /// `percentDone` may be called, from any thread, until `stepEnded` returns.
    virtual void stepStarted(const QString& step, std::function<std::optional<int>()> percentDone) = 0;
    virtual void stepEnded(const QString& step, StepState state, const Counters& counters) = 0;
    /// The custom metrics of a step that is about to complete.
    virtual void measured(const Metrics& metrics) = 0;
};

/// What a workflow runs with.
struct WorkflowRun {
    const Workflow& workflow;
    Parameters parameters; ///< The built-in ones included.
    QString packageFolder;
    QString scratchFolder; ///< The job's own; the caller removes it.
    JobTables& tables;
    JobLog& log;
    StepListener& listener;
    /// The value of a secret, which from then on is masked in the job's log and error. Throws NotFound.
    std::function<QString(const QString& name)> secret;
    /// Steps that an earlier job finished, with their counters. `tables` has their rows, so they are not run again.
    std::map<QString, Counters> finishedSteps;
};

struct WorkflowResult {
    JobState state = JobState::Completed; ///< Completed, failed or canceled.
    std::optional<JobError> error;
};

/// Runs the steps, and returns when all of them have stopped. Does not throw.
WorkflowResult runWorkflow(const WorkflowRun& run, std::stop_token stop);

} // namespace penstock
