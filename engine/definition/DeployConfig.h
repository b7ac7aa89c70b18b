#pragma once

#include "engine/core/LogLevel.h"
#include "engine/core/Schedule.h"
#include "engine/core/Value.h"

namespace penstock {

/// A `deploy.yaml`, as checked values.
struct DeployConfig {
    QString environment = "batch";
    std::optional<Schedule> schedule;
    QString outputCatalog; ///< An ID or HRN; empty for the workflow's name.
    std::map<QString, QString> inputCatalogs; ///< IDs or HRNs by input catalog ID.
    RuntimeConfig parameters;
    std::optional<LogLevels> logging;
};

/// Throws Invalid, with the file and line.
DeployConfig readDeployConfig(const QString& path, const QStringList& environments);

} // namespace penstock
