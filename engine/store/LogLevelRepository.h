#pragma once

#include "engine/core/Id.h"
#include "engine/core/LogLevel.h"

namespace penstock {

class Transaction;

/// The log levels that are set for each version.
class LogLevelRepository {
public:
    explicit LogLevelRepository(Transaction& transaction)
        : m_transaction(transaction)
    {
    }

    LogLevels of(const VersionId& version);
    void replace(const VersionId& version, const LogLevels& levels);

private:
    Transaction& m_transaction;
};

} // namespace penstock
