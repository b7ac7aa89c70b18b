#pragma once

#include "engine/core/Time.h"
#include "engine/store/Workspace.h"

#include <vector>

namespace penstock {

constexpr qint64 maxSecretBytes = 64 << 10;

struct SecretInfo {
    QString name;
    Time updated;
};

/// The workspace's secrets, each in a file that only its owner can read.
class SecretStore {
public:
    explicit SecretStore(const Workspace& workspace);

    /// Throws Invalid.
    static void checkName(const QString& name);

    /// Durable and atomic. Throws Invalid for a wrong name or an empty value.
    void set(const QString& name, const QString& value);
    /// These three throw NotFound.
    SecretInfo info(const QString& name) const;
    QString value(const QString& name) const;
    void remove(const QString& name);
    /// Newest first.
    std::vector<SecretInfo> list() const;

private:
    QString m_folder;
};

} // namespace penstock
