#pragma once

#include "engine/core/LogLevel.h"

namespace penstock {

/// The logger's name without its last part; empty, which stands for the root, where it has only one.
QString parentLogger(const QString& logger);

/// Whether `logger` is `ancestor` or below it.
bool isWithin(const QString& logger, const QString& ancestor);

/// The logger's own level, else that of its nearest ancestor that has one, else the root's.
LogLevel levelInEffect(const LogLevels& levels, const QString& logger);

} // namespace penstock
