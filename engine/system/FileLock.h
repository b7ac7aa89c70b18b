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

private:
    explicit FileLock(const QString& path);

    Descriptor m_file;
};

} // namespace penstock
