#pragma once

#include "engine/logging/Levels.h"
#include "models/RowsModel.h"

namespace penstock {

/// The tree of a version's loggers: the levels that are saved, with the user's edits on top. The two are kept apart,
/// so that what another process saves shows through and takes no edit away.
class LogLevelsModel : public RowsModel {
    Q_OBJECT

public:
    enum Column { Logger, SetTo, InEffect, Remove };

    LogLevelsModel();

    void setClasses(const QStringList& classes);
    void setSaved(const LogLevels& saved);

    /// No level means to inherit. The empty name is the root.
    void setLevel(const QString& logger, std::optional<LogLevel> level);
    const LevelChanges& edits() const { return m_edits; }
    void setEdits(const LevelChanges& edits);
    /// Throws Invalid for a wrong name, and Refused for a logger that has a level.
    void checkCanAdd(const QString& logger) const;

    /// One for each row.
    const std::vector<LoggerStatus>& loggers() const { return m_loggers; }

signals:
    void levelsChanged();

private:
    void rebuild();

    QStringList m_classes;
    LogLevels m_saved;
    LevelChanges m_edits;
    std::vector<LoggerStatus> m_loggers;
};

} // namespace penstock
