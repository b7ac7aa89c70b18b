#pragma once

namespace penstock {

/// The counters of a step's rows: their number, and their size as stored.
constexpr auto recordsOut = "records_out";
constexpr auto bytesOut = "bytes_out";

} // namespace penstock
