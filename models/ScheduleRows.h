#pragma once

#include "engine/core/Pipeline.h"
#include "models/Cell.h"

namespace penstock {

/// Local, for a time to come: "15:00", "tomorrow 02:30", "Mon 11 Jan 02:30", "1 Mar 2028 02:30".
QString comingTimeText(Time time, Time now);
/// "Wed 6 Jan 2027 02:30 CET", with the local time after it where that differs. Reads the zone from disk.
QString tickText(Time time, const QString& timezone);
/// "Run the latest one", and so on.
QString catchUpText(CatchUp rule);

/// When a version next runs: "15:00, in 48 min", "when shop changes".
TableCell nextRunCell(const Version& version, Time now);

TableColumns skippedColumns();
std::vector<TableRow> skippedRows(const std::vector<SkippedTicks>& skipped, Time now);

} // namespace penstock
