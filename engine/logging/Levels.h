#pragma once

#include "engine/core/LogLevel.h"

#include <vector>

namespace penstock {

/// The logger's name without its last part; empty, which stands for the root, where it has only one.
QString parentLogger(const QString& logger);

/// Whether `logger` is `ancestor` or below it.
bool isWithin(const QString& logger, const QString& ancestor);

/// The logger's own level, else that of its nearest ancestor that has one, else the root's.
LogLevel levelInEffect(const LogLevels& levels, const QString& logger);

/// Parts that are separated by dots. Throws Invalid.
void checkLoggerName(const QString& logger);

/// New levels by logger, where no level means to inherit again. The empty name is the root.
using LevelChanges = std::map<QString, std::optional<LogLevel>>;

LogLevels withChanges(LogLevels levels, const LevelChanges& changes);

/// One logger in the tree of a version's classes.
struct LoggerStatus {
    QString name; ///< Empty for the root.
    QString label; ///< What its name adds to that of the logger above it in the tree.
    int depth = 0;
    std::optional<LogLevel> set;
    LogLevel inEffect = LogLevel::Warn;
    bool matchesClass = true;
    std::optional<QString> nearestClass; ///< Where it matches none, and one is close.

    bool operator==(const LoggerStatus&) const = default;
};

/// One logger on its own, without its place in the tree.
LoggerStatus loggerStatus(const QString& name, const LogLevels& levels, const QStringList& classes);

/// The root, the classes and the loggers that have a level, each followed by those below it.
std::vector<LoggerStatus> loggerTree(const LogLevels& levels, const QStringList& classes);

/// "sale.Parser matches no class. Did you mean sales.Parser?"
QString unmatchedLoggerText(const LoggerStatus& logger);

} // namespace penstock
