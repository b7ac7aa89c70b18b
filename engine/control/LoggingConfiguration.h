#pragma once

#include "engine/control/Context.h"
#include "engine/core/Id.h"
#include "engine/logging/Levels.h"

#include <functional>

namespace penstock {

/// The log levels of versions. A change holds for all of a version's jobs, those that are running included.
class LoggingConfiguration {
public:
    explicit LoggingConfiguration(Context context)
        : m_context(context)
    {
    }

    LogLevels levels(const VersionId& version);
    /// The names that the version's jobs can log under: its workflow, its steps and the engine's classes.
    QStringList classes(const VersionId& version);
    std::vector<LoggerStatus> tree(const VersionId& version);

    /// Leaves the other loggers as they are. Returns the levels that are now set.
    LogLevels set(const VersionId& version, const LevelChanges& changes);
    /// Throws NotFound for a logger that has no level of its own.
    void unset(const VersionId& version, const QStringList& loggers);
    void replace(const VersionId& version, const LogLevels& levels);

    static LogLevels readLog4jProperties(const QString& file);

private:
    LogLevels update(const VersionId& version, const std::function<LogLevels(const LogLevels&)>& change);

    Context m_context;
};

} // namespace penstock
