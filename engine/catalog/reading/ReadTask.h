#pragma once

#include "engine/core/Error.h"
#include "engine/query/Duck.h"

namespace penstock {

/// What the reader of any format works with.
struct ReadTask {
    DuckConnection& connection;
    QStringList paths;
    ReadSettings settings; ///< Checked, and with the types under `columns` spelled as DESCRIBE spells them.
    QString scratchFolder; ///< Made by the first copy that goes into it.
};

/// Each checks all of the files, and gives a SELECT for their rows. Each throws Invalid.
QString selectFromCsv(const ReadTask& task);
QString selectFromJson(const ReadTask& task);
QString selectFromLines(const ReadTask& task);
QString selectFromParquet(const ReadTask& task);

} // namespace penstock
