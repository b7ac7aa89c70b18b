#pragma once

#include "engine/core/Job.h"
#include "engine/store/Workspace.h"

namespace penstock {

/// The steps that a job finished, by name.
struct FinishedSteps {
    std::map<QString, Counters> counters;
    std::map<QString, StoredTable> tables; ///< Of those that have rows, by lower-case name.
};

/// What failed jobs had finished, kept so that a retry can start at the step that failed.
class KeptResults {
public:
    static constexpr std::chrono::days lifetime{7};
    static constexpr auto folderPrefix = "kept-";

    KeptResults(const Workspace& workspace, const JobId& job);

    /// Takes the tables' files, which are in the workspace's staging folder.
    void keep(const FinishedSteps& steps);
    /// The steps with their files linked into `folder`; none if they are no longer kept.
    FinishedSteps takeOver(const QString& folder) const;
    void remove();

private:
    QString m_folder;
};

} // namespace penstock
