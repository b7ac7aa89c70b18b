#pragma once

#include "engine/core/Id.h"

namespace penstock {

/// The folder that holds everything, and where each thing is in it.
class Workspace {
public:
    /// Creates the folder, for its owner alone, if it is missing.
    explicit Workspace(const QString& folder);

    /// `PENSTOCK_WORKSPACE`, else `penstock` in the XDG data folder.
    static QString defaultFolder();

    const QString& folder() const { return m_folder; }
    QString databaseFile() const { return m_folder + "/penstock.db"; }
    QString catalogsFolder() const { return m_folder + "/catalogs"; }
    QString packagesFolder() const { return m_folder + "/packages"; }
    QString secretsFolder() const { return m_folder + "/secrets"; }
    QString logFile(const JobId& job) const { return m_folder + "/logs/" + job.text() + ".log"; }
    /// Work in progress, on the same file system as the catalogs. Name what you put there by a UUID.
    QString stagingFolder() const { return m_folder + "/staging"; }
    QString lockFile(const QString& name) const { return m_folder + "/locks/" + name; }
    /// Touched after each commit, for other processes to watch.
    QString changeFile() const { return m_folder + "/locks/changed"; }

private:
    QString m_folder;
};

} // namespace penstock
