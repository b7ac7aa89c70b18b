#include "engine/logging/Levels.h"

namespace penstock {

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

} // namespace penstock
