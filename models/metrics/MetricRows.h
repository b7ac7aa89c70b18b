#pragma once

#include "engine/core/Measurement.h"
#include "models/Cell.h"

namespace penstock {

/// All that one job measured and counted.
TableColumns metricColumns();
std::vector<TableRow> metricRows(const JobDetails& job);

} // namespace penstock
