#pragma once

#include "engine/control/Context.h"

#include <QStringList>

#include <functional>
#include <stop_token>

namespace penstock {

/// How much of a workspace has been gone through.
struct WorkspaceTally {
    qint64 dataFiles = 0;
    qint64 dataBytes = 0;
    qint64 packages = 0;

    /// "12 data files (3.4 MB) and 2 packages".
    QString inWords() const;
};

struct WorkspaceCheck : WorkspaceTally {
    static constexpr qsizetype maxProblems = 100;

    QStringList problems; ///< None if the workspace is whole.
};

/// Copying and checking whole workspaces. Both throw Canceled once `stop` is requested.
class Backups {
public:
    using Progress = std::function<void(const WorkspaceTally&)>;

    explicit Backups(Context context)
        : m_context(context)
    {
    }

    /// Makes `folder`, which must be empty or missing, a workspace as this one is at one moment, while jobs go on.
    /// It appears whole or not at all.
    WorkspaceTally backUp(const QString& folder, const std::stop_token& stop = {}, const Progress& progress = {});

    /// Reads a workspace's database, packages and data files through. Runs and recovers no job. Throws NotFound if
    /// the folder is no workspace.
    static WorkspaceCheck check(const QString& folder, const std::stop_token& stop = {}, const Progress& progress = {});

private:
    Context m_context;
};

} // namespace penstock
