#pragma once

#include <QString>

namespace penstock {

/// Unpacks a zip or tar archive into an empty folder. It makes plain files and folders only, so nothing can land
/// outside: a link to one of the archive's files becomes a copy. Leaves out `__MACOSX`. Throws Invalid.
void unpackArchive(const QString& path, const QString& folder);

} // namespace penstock
