#pragma once

#include "engine/core/LogLevel.h"

namespace penstock {

/// The levels in the text of a properties file for log4j 1 or 2; the rest of it is passed over. `all` and `trace`
/// become debug, `fatal` and `off` error. Throws Invalid, naming the file `shownAs`.
LogLevels parseLog4jProperties(const QString& text, const QString& shownAs);

} // namespace penstock
