#pragma once

#include "engine/catalog/reading/TextFile.h"

namespace penstock {

/// Its values are without their quotes, or else without the spaces around them.
struct CsvRow {
    std::vector<std::string_view> values;
    qint64 offset = 0;
};

/// What stood around the rows.
struct CsvTraits {
    bool hasLf = false;
    bool hasCrLf = false;
    bool hasLineEndsInValues = false;
    bool isUntidy = false; ///< In a way that DuckDB's reader would refuse or read otherwise.
    qint64 longestRow = 0;

    void add(const CsvTraits& other);
};

/// Passes on the rows in `range` that are not blank, while `onRow` returns true. With no `delimiter` each has one
/// value. Throws Invalid where quotes are wrong.
CsvTraits readCsvRows(const TextFile& file, ByteRange range, const std::string& delimiter,
                      const std::function<bool(const CsvRow&)>& onRow);

} // namespace penstock
