#pragma once

#include "engine/catalog/reading/TextFile.h"

namespace penstock {

/// Hears the parts of JSON records in their order. Numbers come as they are written.
class JsonListener {
public:
    enum class Scalar { Null, Boolean, Number, Text };

    virtual ~JsonListener() = default;
    virtual void scalar(Scalar kind, std::string_view text) = 0;
    virtual void key(std::string_view name) = 0;
    /// With `{` or `[`, and `}` or `]`.
    virtual void open(char bracket) = 0;
    virtual void close(char bracket) = 0;

    qint64 offset = 0; ///< How far the file has been read.
};

/// How the records stand in their file.
enum class JsonFraming { Lines, Array, Other };

/// Reads objects that follow one another or are the items of an array. Throws Invalid.
JsonFraming readJsonRecords(const TextFile& file, JsonListener& listener);

} // namespace penstock
