#pragma once

#include "engine/core/Catalog.h"

namespace penstock {

/// Reads a `pipeline-config.conf`. Throws Invalid, with the file and line.
CatalogBinding readPipelineConfig(const QString& path);

} // namespace penstock
