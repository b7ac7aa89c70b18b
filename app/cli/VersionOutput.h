#pragma once

#include "app/cli/Invocation.h"

#include <QTimeZone>

/// Showing versions and their schedules.
namespace penstock::cli {

std::optional<JobId> newestJob(Invocation& call, const JobFilter& filter);
Json versionJson(Invocation& call, const Version& version);
/// "version 2 (v2)".
QString versionTitle(const Version& version);
/// Reports the version as it is after an operation: "VERB version 2 (v2)."
void reportVersion(Invocation& call, const VersionId& id, const QString& verb);

/// Says when the version runs next, and warns if no engine is there to run it.
void explainSchedule(Invocation& call, const Version& version);

/// "Wed 2026-03-04 15:00 CET".
QString zonedText(Time time, const QTimeZone& zone);
Option timezoneOption();

} // namespace penstock::cli
