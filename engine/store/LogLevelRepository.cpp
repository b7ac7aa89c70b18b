#include "engine/store/LogLevelRepository.h"

namespace penstock {

LogLevels LogLevelRepository::of(const VersionId& version)
{
    LogLevels levels;
    Statement rows = m_transaction.query("select logger, level from log_levels where version_id = ?", {version});
    while (rows.next()) {
        const auto logger = rows.take<QString>();
        (logger.isEmpty() ? levels.root : levels.loggers[logger]) = rows.take<LogLevel>();
    }
    return levels;
}

void LogLevelRepository::replace(const VersionId& version, const LogLevels& levels)
{
    m_transaction.execute("delete from log_levels where version_id = ?", {version});
    m_transaction.execute("insert into log_levels values (?, '', ?)", {version, levels.root});
    for (const auto& [logger, level] : levels.loggers)
        m_transaction.execute("insert into log_levels values (?, ?, ?)", {version, logger, level});
}

} // namespace penstock
