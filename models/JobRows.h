#pragma once

#include "models/PagedModel.h"
#include "models/Period.h"

namespace penstock {

/// How long a job or step took, or has taken so far.
std::optional<Duration> elapsed(std::optional<Time> started, std::optional<Time> ended, Time now);
/// One line for a tooltip: its state, start and duration.
QString jobSummary(const Job& job, Time now);
/// "started by hand", "scheduled for 15:00:00".
QString triggerText(const Job& job, Time now);

TableColumns jobColumns();
/// What a column of `jobColumns` sorts by, if it sorts.
std::optional<JobOrder::By> jobOrderOf(int column);
RowSource jobSource(const JobSelection& selection, const JobOrder& order = {});

/// Pipelines with their last jobs.
TableColumns overviewColumns();
RowSource overviewSource(const JobFilter& filter);

TableColumns stepColumns();
std::vector<TableRow> stepRows(const JobDetails& job, Time now);

/// The catalog versions that a job read and wrote, and its parameters.
TableColumns jobDataColumns();
std::vector<TableRow> jobDataRows(const JobDetails& job);

} // namespace penstock
