#pragma once

#include "engine/core/Error.h"

namespace penstock {

constexpr qint64 maxPackageFiles = 20'000;
constexpr qint64 maxPackageBytes = qint64(1) << 30;

/// Adds up a package's files as they are found, and throws Invalid as soon as they pass a limit.
class PackageTally {
public:
    explicit PackageTally(QString package)
        : m_package(std::move(package))
    {
    }

    void add(qint64 bytes)
    {
        if (++m_files > maxPackageFiles)
            refuse(counted(maxPackageFiles, "file"));
        if (bytes > maxPackageBytes - m_bytes)
            refuse(phrase("{} GiB", maxPackageBytes >> 30));
        m_bytes += bytes;
    }

private:
    [[noreturn]] void refuse(const QString& limit) const
    {
        throw Invalid({m_package},
                      phrase("The package holds more than the limit of {}. Leave out what the workflow does not need; "
                             "in a folder, list that in .penstockignore.",
                             limit));
    }

    QString m_package;
    qint64 m_files = 0;
    qint64 m_bytes = 0;
};

} // namespace penstock
