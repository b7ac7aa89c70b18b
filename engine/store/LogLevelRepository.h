#pragma once

#include "engine/core/Id.h"
#include "engine/core/LogLevel.h"
#include "engine/store/Store.h"

namespace penstock {

/// The log levels that are set for each version.
class LogLevelRepository : public Repository {
public:
    using Repository::Repository;

    LogLevels of(const VersionId& version);
    void replace(const VersionId& version, const LogLevels& levels);
};

} // namespace penstock
