#pragma once

#include "engine/control/Context.h"
#include "engine/core/Catalog.h"

#include <stop_token>

namespace penstock {

struct PutRequest {
    Hrn catalog;
    QString layer;
    QStringList files;
    ReadSettings settings;
    bool append = false;
};

struct LinkRequest {
    Hrn catalog;
    QString layer;
    QStringList patterns; ///< Relative ones start from the current folder.
    ReadSettings settings;
};

/// Catalogs, and the data that users bring to them. A project may change only the catalogs that it owns.
class Catalogs {
public:
    explicit Catalogs(Context context)
        : m_context(context)
    {
    }

    Catalog create(const ProjectId& project, const Hrn& hrn);
    /// Those that the scope owns or has linked.
    std::vector<Catalog> list(const Scope& scope);
    /// By HRN, unique ID or unique ID prefix, among `list(scope)`.
    Catalog find(const Scope& scope, const QString& reference);
    /// Refused while a version, an unfinished job or another project uses it.
    void remove(const ProjectId& project, const Hrn& catalog);

    /// Newest first.
    std::vector<CatalogVersion> versions(const Hrn& catalog);
    /// The newest version by default, for which linked layers are scanned first.
    CatalogSnapshot snapshot(const Hrn& catalog, std::optional<qint64> version = {});

    /// Copies the files' rows into a table layer. Returns the catalog's version afterwards.
    qint64 put(const ProjectId& project, const PutRequest& request, std::stop_token stop = {});
    /// Makes a layer of the files that match, to be read in place. Linking the same again changes nothing.
    /// Returns the catalog's version afterwards.
    qint64 link(const ProjectId& project, const LinkRequest& request, std::stop_token stop = {});

private:
    Context m_context;
};

} // namespace penstock
