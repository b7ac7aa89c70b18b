#pragma once

#include "engine/control/OpenPackage.h"
#include "engine/control/Versions.h"
#include "engine/definition/DeployConfig.h"

namespace penstock {

/// Finds the catalogs, pipeline, template and version that a package needs, all under its workflow's name, and creates
/// those that are missing. What `run` and `deploy` share.
class Provisioner {
public:
    struct Request {
        DeployConfig config; ///< Its schedule and log levels are left to the caller.
        std::map<QString, QStringList> inputFiles; ///< Patterns by `ID.LAYER`, in place of the workflow's `files`.
        bool packageStays = true; ///< Whether data in the package's folder can be linked where it is.
        bool runsAtOnce = true; ///< Then every input must have files, and an active version keeps its own.
        bool dryRun = false;
    };

    Provisioner(Context context, ProjectId project, const OpenPackage& package, Request request);

    /// After a dry run, a version that would be new has no number.
    Version provide();
    /// What was created, or would be: "Create the catalog sales".
    const QStringList& changes() const { return m_changes; }

    /// Of the pipeline that has the workflow's name.
    std::optional<Version> activeVersion() const;
    [[noreturn]] void refuseToDisturb(const Version& active, const char* difference) const;

private:
    struct Feed {
        const Input* input;
        QStringList patterns; ///< None to keep the layer as it is.
    };

    std::vector<Feed> feeds();
    Hrn needCatalog(const QString& idOrHrn, bool mayBeLinked);
    void fill(const Hrn& catalog, const Feed& feed);
    void needDefinitions(VersionRequest& version, const PackageId& package);
    Version needVersion(const VersionRequest& request);

    Context m_context;
    const ProjectId m_project;
    const OpenPackage& m_package;
    const Request m_request;
    std::set<Hrn> m_newCatalogs;
    QStringList m_changes;
};

} // namespace penstock
