#pragma once

#include "engine/core/Measurement.h"
#include "models/Cell.h"

namespace penstock {

/// "1.4 s", "3.2 MB" or, with every digit, "12,000.50".
QString measurementText(Metric::Unit unit, const QString& digits);

/// All that one job measured and counted.
TableColumns metricColumns();
std::vector<TableRow> metricRows(const JobDetails& job);

} // namespace penstock
