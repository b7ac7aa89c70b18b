#include "engine/control/LoggingConfiguration.h"

#include "engine/control/Templates.h"
#include "engine/control/Versions.h"
#include "engine/logging/EngineLoggers.h"
#include "engine/logging/Log4jProperties.h"
#include "engine/store/LogLevelRepository.h"
#include "engine/store/Store.h"
#include "engine/system/Files.h"

namespace penstock {

LogLevels LoggingConfiguration::levels(const VersionId& version)
{
    auto transaction = m_context.store.read();
    return LogLevelRepository(transaction).of(version);
}

QStringList LoggingConfiguration::classes(const VersionId& version)
{
    const WorkflowSummary workflow = Templates(m_context).summary(Versions(m_context).get(version).pipelineTemplate);
    QStringList names{workflow.name};
    for (const QString& step : workflow.steps)
        names << workflow.name + '.' + step;
    names << loggers::engine;
    for (const char* name : loggers::all)
        names << name;
    return names;
}

std::vector<LoggerStatus> LoggingConfiguration::tree(const VersionId& version)
{
    return loggerTree(levels(version), classes(version));
}

LogLevels LoggingConfiguration::set(const VersionId& version, const LevelChanges& changes)
{
    return update(version, [&](const LogLevels& current) { return withChanges(current, changes); });
}

void LoggingConfiguration::unset(const VersionId& version, const QStringList& loggers)
{
    update(version, [&](const LogLevels& current) {
        QStringList withLevel;
        for (const auto& [name, level] : current.loggers)
            withLevel << name;
        LevelChanges changes;
        for (const QString& name : loggers) {
            if (!withLevel.contains(name))
                throw NotFound(phrase("The logger {} has no level of its own.{}", name, didYouMean(name, withLevel)));
            changes[name] = std::nullopt;
        }
        return withChanges(current, changes);
    });
}

void LoggingConfiguration::replace(const VersionId& version, const LogLevels& levels)
{
    update(version, [&](const LogLevels&) { return levels; });
}

LogLevels LoggingConfiguration::readLog4jProperties(const QString& file)
{
    return parseLog4jProperties(readTextFile(file, file), file);
}

LogLevels LoggingConfiguration::update(const VersionId& version,
                                       const std::function<LogLevels(const LogLevels&)>& change)
{
    auto transaction = m_context.store.write();
    Versions(m_context).get(version);
    LogLevelRepository repository(transaction);
    LogLevels levels = change(repository.of(version));
    for (const auto& [name, level] : levels.loggers)
        checkLoggerName(name);
    repository.replace(version, levels);
    transaction.commit();
    return levels;
}

} // namespace penstock
