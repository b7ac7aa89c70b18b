#pragma once

#include "engine/control/Context.h"
#include "engine/store/JobRepository.h"

namespace penstock {

class JobLog;
struct Workflow;

/// After an attempt that failed: makes the job wait for another, and says so in its log, if it has retries left.
/// With an `owner`, it is kept for that process.
bool tryAgainIfAllowed(Context context, Transaction& transaction, const LiveJob& job, JobLog& log,
                       const std::optional<OwnerId>& owner = {});

/// Throws Refused if going on from where `failed` stopped, on the inputs that it had, would give a wrong result.
void checkCanResume(Context context, const JobId& failed, const CatalogBinding& catalogs, const InputPins& inputs);
[[noreturn]] void refuseResuming(const JobId& failed, const QString& reason);

/// Throws Refused if another retry is on its way, or if one more job for that time would add its rows twice.
void checkRunsOnce(Transaction& transaction, const Job& failed, const Workflow& workflow);

} // namespace penstock
