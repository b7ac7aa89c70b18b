#pragma once

#include "engine/catalog/reading/CsvRows.h"

namespace penstock {

/// How one CSV file is laid out.
struct CsvLayout {
    std::string delimiter; ///< Empty for a file of one column.
    QStringList names; ///< Empty ones for columns that the header leaves unnamed.
    qint64 headerOffset = 0;
    ByteRange body; ///< From the first row of values.
    CsvTraits traits; ///< Of what comes before the body.
};

/// Finds the delimiter and the header. Throws Invalid where either is in doubt.
CsvLayout layoutOf(const ReadTask& task, const TextFile& file);

/// What to do about a header that does not fit the rows, to end a message with.
QString adviceOnHeader(const TextFile& file, const CsvLayout& layout);

} // namespace penstock
