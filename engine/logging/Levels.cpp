#include "engine/logging/Levels.h"

#include "engine/core/Names.h"

#include <QSet>

namespace penstock {
namespace {

constexpr int maxLoggerNameLength = 1000;

std::optional<QString> nearestClass(const QString& logger, const QStringList& classes)
{
    if (auto nearest = nearestName(logger, classes))
        return nearest;
    // A step is often given without its workflow's name, or under a wrong one.
    QStringList lastParts;
    for (const QString& name : classes)
        lastParts << name.section('.', -1);
    const auto nearest = nearestName(logger.section('.', -1), lastParts);
    return nearest ? std::optional(classes[lastParts.indexOf(*nearest)]) : std::nullopt;
}

} // namespace

QString parentLogger(const QString& logger)
{
    return logger.first(std::max<qsizetype>(logger.lastIndexOf('.'), 0));
}

bool isWithin(const QString& logger, const QString& ancestor)
{
    return ancestor.isEmpty() || logger == ancestor || logger.startsWith(ancestor + '.');
}

LogLevel levelInEffect(const LogLevels& levels, const QString& logger)
{
    for (QString name = logger; !name.isEmpty(); name = parentLogger(name)) {
        if (const auto set = levels.loggers.find(name); set != levels.loggers.end())
            return set->second;
    }
    return levels.root;
}

void checkLoggerName(const QString& logger)
{
    if (logger.size() > maxLoggerNameLength)
        throw Invalid(phrase("The logger name is longer than {} characters.", grouped(maxLoggerNameLength)));
    const QStringList parts = logger.split('.');
    if (parts.size() > 1 && parts.contains(QString()))
        throw Invalid("A logger name needs text on both sides of each dot, as in purchases.Parser.");
    for (const QString& part : parts)
        checkName("logger name", part);
}

LogLevels withChanges(LogLevels levels, const LevelChanges& changes)
{
    for (const auto& [logger, level] : changes) {
        if (logger.isEmpty())
            levels.root = level.value_or(LogLevels().root);
        else if (level)
            levels.loggers[logger] = *level;
        else
            levels.loggers.erase(logger);
    }
    return levels;
}

LoggerStatus loggerStatus(const QString& name, const LogLevels& levels, const QStringList& classes)
{
    LoggerStatus status;
    status.name = name;
    status.inEffect = levelInEffect(levels, name);
    if (name.isEmpty() || levels.loggers.contains(name))
        status.set = status.inEffect;
    status.matchesClass =
        name.isEmpty() || std::ranges::any_of(classes, [&](const QString& known) { return isWithin(known, name); });
    if (!status.matchesClass)
        status.nearestClass = nearestClass(name, classes);
    return status;
}

std::vector<LoggerStatus> loggerTree(const LogLevels& levels, const QStringList& classes)
{
    QStringList names = classes;
    for (const auto& [name, level] : levels.loggers)
        names << name;
    names.removeDuplicates();

    const QSet<QString> inTree(names.begin(), names.end());
    std::map<QString, QStringList> children;
    for (const QString& name : names) {
        QString above = parentLogger(name);
        while (!above.isEmpty() && !inTree.contains(above))
            above = parentLogger(above);
        children[above] << name;
    }

    std::vector<LoggerStatus> tree;
    const auto add = [&](const auto& self, const QString& name, const QString& above, int depth) -> void {
        LoggerStatus status = loggerStatus(name, levels, classes);
        status.label = above.isEmpty() ? name : name.sliced(above.size() + 1);
        status.depth = depth;
        tree.push_back(std::move(status));
        for (const QString& child : children[name])
            self(self, child, name, depth + 1);
    };
    add(add, {}, {}, 0);
    return tree;
}

QString unmatchedLoggerText(const LoggerStatus& logger)
{
    const QString text = logger.name + " matches no class.";
    return logger.nearestClass ? phrase("{} Did you mean {}?", text, *logger.nearestClass) : text;
}

} // namespace penstock
