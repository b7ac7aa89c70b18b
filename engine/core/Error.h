#pragma once

#include "engine/core/Text.h"

#include <stdexcept>

namespace penstock {

/// A place in a user's file. Lines count from 1; 0 means the file as a whole.
struct Location {
    QString file;
    int line = 0;
};

/// The one way errors are reported. A message says what was wrong, where, and what to do.
class Error : public std::runtime_error {
public:
    explicit Error(const QString& message)
        : std::runtime_error(message.toStdString())
    {
    }
    Error(const Location& where, const QString& message)
        : Error(where.line > 0 ? phrase("{}, line {}: {}", where.file, where.line, message)
                               : phrase("{}: {}", where.file, message))
    {
    }

    QString message() const { return QString::fromUtf8(what()); }
};

/// A file or value that the user gave is wrong.
struct Invalid : Error {
    using Error::Error;
};

/// A well-formed request that the current state does not allow.
struct Refused : Error {
    using Error::Error;
};

/// A name that matches nothing.
struct NotFound : Error {
    using Error::Error;
};

/// Work that was begun and went wrong.
struct Failed : Error {
    using Error::Error;
};

/// Work that was stopped through its stop token.
struct Canceled : Error {
    Canceled()
        : Error("Canceled.")
    {
    }
};

} // namespace penstock
