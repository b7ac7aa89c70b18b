#pragma once

#include "engine/catalog/reading/ColumnProfile.h"
#include "engine/catalog/reading/CsvLayout.h"

namespace penstock {

/// What all the rows of a CSV file hold.
struct CsvScan {
    std::vector<ColumnProfile> columns; ///< One for each of the layout's names.
    CsvTraits traits;
    qint64 rows = 0;
    qint64 lastRowOffset = 0;
};

/// Looks at every value. Throws Invalid for a row that does not fit the header, or is not one of values.
CsvScan scanCsv(const ReadTask& task, const TextFile& file, const CsvLayout& layout);

} // namespace penstock
