#include "engine/control/Secrets.h"

#include "engine/control/AlertChannels.h"
#include "engine/store/Store.h"

namespace penstock {

// Secrets are not in the database. The transactions put changes in order, and tell open consoles of them.

SecretInfo Secrets::set(const QString& name, const QString& value)
{
    auto transaction = m_context.store.write();
    files().set(name, value);
    SecretInfo secret = get(name);
    transaction.commit();
    return secret;
}

SecretInfo Secrets::get(const QString& name)
{
    return files().info(name);
}

std::vector<SecretInfo> Secrets::list()
{
    return files().list();
}

void Secrets::remove(const QString& name)
{
    auto transaction = m_context.store.write();
    checkAlertsCanSpare(transaction, name);
    files().remove(name);
    transaction.commit();
}

SecretStore Secrets::files() const
{
    return SecretStore(m_context.store.workspace());
}

} // namespace penstock
