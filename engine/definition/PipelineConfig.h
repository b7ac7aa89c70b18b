#pragma once

#include "engine/core/Catalog.h"
#include "engine/core/Schedule.h"

namespace penstock {

/// Reads a `pipeline-config.conf`. Throws Invalid, with the file and line.
CatalogBinding readPipelineConfig(const QString& path);

/// Reads a `pipeline-job.conf`. Throws Invalid, with the file and line.
InputPins readPipelineJobConfig(const QString& path);

} // namespace penstock
