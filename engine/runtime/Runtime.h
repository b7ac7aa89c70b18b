#pragma once

#include "engine/catalog/CatalogStorage.h"
#include "engine/runtime/KeptResults.h"
#include "engine/workflow/RunWorkflow.h"

namespace penstock {

/// All that a job runs and reads, fixed when it starts.
struct JobPlan {
    Job job;
    QString environment;
    QString packageFolder;
    QString entryPoint;
    QString stagingFolder; ///< The job's own; the caller removes it.
    std::map<QString, CatalogSnapshot> inputs; ///< By input catalog ID.
    CatalogSnapshot output;
    RuntimeConfig runtimeConfig;
    std::optional<Time> lastSuccessTime;
    std::optional<ResourceCap> cap;
    FinishedSteps finished; ///< By the job that this one goes on from.
};

/// What a running job needs from the process that owns it. For any thread.
class JobHost : public StepListener {
public:
    virtual void stepsPlanned(const std::vector<const Step*>& steps) = 0;
    /// The memory that a job with no cap may use just now.
    virtual qint64 memoryShare() const = 0;
    virtual QString secret(const QString& name) = 0;
};

struct JobOutcome : WorkflowResult {
    std::vector<LayerWrite> writes; ///< Staged, for a completed job's owner to publish.
    qint64 rowsWritten = 0;
    std::map<QString, StoredTable> stepTables; ///< Of a failed job, by lower-case name.
};

/// Runs jobs on one environment.
class Runtime {
public:
    virtual ~Runtime() = default;

    virtual Environment environment() const = 0;
    /// May throw, for a job that fails before or after its steps.
    virtual JobOutcome run(const JobPlan& plan, JobHost& host, JobLog& log, std::stop_token stop) const = 0;
};

std::vector<Environment> allEnvironments();
/// Throws NotFound.
const Runtime& runtimeOf(const QString& environment);

} // namespace penstock
