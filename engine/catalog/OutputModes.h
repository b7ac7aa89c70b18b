#pragma once

#include "engine/query/Duck.h"

namespace penstock {

/// What a layer holds once `rows` have met its `current` rows as `output` says. Files of either are reused where
/// they can be, new ones go to `folder`, and none is changed. Throws Failed if the rows do not fit.
StoredTable applyOutput(DuckConnection& connection, const std::optional<StoredTable>& current, const StoredTable& rows,
                        const Output& output, const QString& folder);

} // namespace penstock
