#pragma once

#include "engine/control/Context.h"
#include "engine/core/Pipeline.h"

namespace penstock {

class Worker;

struct RunRequest {
    QString package; ///< A folder or archive with a `pipeline.yaml`, or the path of a workflow file.
    std::map<QString, QStringList> inputs; ///< Patterns by `ID.LAYER`, in place of the workflow's `files`.
    RuntimeConfig runtimeConfig;
};

struct Example {
    QString name;
    QString description;
};

/// The short way from a package to a version that can run, and the examples that are built in.
class QuickStart {
public:
    explicit QuickStart(Context context)
        : m_context(context)
    {
    }

    /// Creates the pipeline, template, version and catalogs under the workflow's name, or reuses those that have not
    /// changed, and links the input files. Starts no job.
    Version prepare(const ProjectId& project, const RunRequest& request);
    /// As `prepare`, and gives the worker a job of it. Refused, with nothing changed, where that would disturb an
    /// active version.
    JobId submit(Worker& worker, const ProjectId& project, const RunRequest& request);

    static std::vector<Example> examples();
    /// Refused if that would overwrite a file.
    static void copyExample(const QString& name, const QString& folder);
    /// As `prepare`, for an example.
    Version prepareExample(const ProjectId& project, const QString& name);

private:
    Context m_context;
};

} // namespace penstock
