#include "engine/control/Retries.h"

#include "engine/catalog/CatalogStorage.h"
#include "engine/control/JobLifecycle.h"
#include "engine/control/StoredWorkflow.h"
#include "engine/logging/EngineLoggers.h"
#include "engine/logging/JobLog.h"
#include "engine/store/TickRepository.h"
#include "engine/store/VersionRepository.h"

namespace penstock {

bool tryAgainIfAllowed(Context context, Transaction& transaction, const LiveJob& job, JobLog& log,
                       const std::optional<OwnerId>& owner)
{
    AttemptRules rules;
    try {
        rules = workflowOf(transaction, VersionRepository(transaction).get(job.version)).attempts;
    } catch (const Invalid&) {
        // A package that can no longer be read would fail each time.
    }
    if (job.attempts > rules.retries)
        return false;
    log.logger(loggers::job)
        .force(LogLevel::Warn,
               phrase("Attempt {} of {} at the job failed. The next starts in {}.", job.attempts, rules.retries + 1,
                      durationText(rules.retryDelay)));
    JobLifecycle(transaction, context.clock.now()).tryAgain(job, rules.retryDelay, owner);
    return true;
}

void checkCanResume(Context context, const JobId& failed, const CatalogBinding& catalogs, const InputPins& inputs)
{
    if (auto transaction = context.store.read(); JobRepository(transaction).isSuperseded(failed))
        refuseResuming(failed, "a newer job has published since");
    try {
        for (const auto& [inputId, pin] : inputs) {
            const CatalogSnapshot catalog =
                CatalogStorage(context.store, context.clock).snapshot(catalogs.inputs.at(inputId), pin.version);
            std::ranges::for_each(catalog.layers, checkUnaltered);
        }
    } catch (const Error& error) {
        refuseResuming(failed, "its input is no longer what it was. " + error.message().chopped(1));
    }
}

void checkRunsOnce(Transaction& transaction, const Job& failed, const Workflow& workflow)
{
    const std::vector<JobState> retries = JobRepository(transaction).retriesOf(failed.id);
    if (!std::ranges::all_of(retries, isFinished))
        throw Refused(phrase("A retry of the job {} is on its way already.", failed.id.brief()));
    const Time time = failed.tick.time;
    const bool isTaken = std::ranges::count(retries, JobState::Completed) > 0
        || (failed.tick.previous
            && !TickRepository(transaction).taken(failed.pipeline, time, time + Duration(1)).empty());
    if (isTaken && accumulates(workflow)) {
        throw Refused(phrase("Another job for {} has completed or is on its way, and a retry would add its rows twice.",
                             isoText(time)));
    }
}

void refuseResuming(const JobId& failed, const QString& reason)
{
    throw Refused(
        phrase("The job {} cannot go on from where it stopped: {}. Retry it with --latest, to run it from the "
               "start on the current version and inputs.",
               failed.brief(), reason));
}

} // namespace penstock
