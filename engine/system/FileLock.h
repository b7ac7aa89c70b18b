#pragma once

#include "engine/system/Descriptor.h"

#include <QString>

#include <optional>

namespace penstock {

/// An exclusive lock on a file, which the system frees however the process ends. Children do not inherit it, and
/// two locks in one process exclude each other.
class FileLock {
public:
    /// Waits for the lock, creating the file if need be.
    static FileLock take(const QString& path);
    static std::optional<FileLock> tryTake(const QString& path);
    /// Looks without taking, so it never gets in the way of whoever wants the lock.
    static bool isHeld(const QString& path);

    /// Locks that many may share, of all numbers from `first` on. Waits while `takeBelow` has any of them.
    static FileLock shareFrom(const QString& path, qint64 first);
    /// Takes the numbers below `end` for itself, after lowering `end` to the first that is shared.
    static FileLock takeBelow(const QString& path, qint64& end);

private:
    explicit FileLock(const QString& path);

    Descriptor m_file;
};

} // namespace penstock
