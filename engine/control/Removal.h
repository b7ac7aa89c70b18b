#pragma once

#include "engine/control/Context.h"
#include "engine/core/Job.h"

#include <functional>

namespace penstock {

class Transaction;

/// Deletes something that owns the jobs in `owned`, and then their logs. Refused, calling it `what`, until they have
/// all ended.
void removeWithJobs(Context context, const QString& what, const JobFilter& owned,
                    const std::function<void(Transaction&)>& removeRows);

} // namespace penstock
