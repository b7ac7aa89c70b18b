#pragma once

#include "engine/control/Context.h"
#include "engine/secrets/SecretStore.h"

namespace penstock {

/// The workspace's secrets. A value goes in here, and comes out only to the jobs that name it.
class Secrets {
public:
    explicit Secrets(Context context)
        : m_context(context)
    {
    }

    /// Creates or replaces.
    SecretInfo set(const QString& name, const QString& value);
    SecretInfo get(const QString& name);
    /// Newest first.
    std::vector<SecretInfo> list();
    void remove(const QString& name);

private:
    SecretStore files() const;

    Context m_context;
};

} // namespace penstock
