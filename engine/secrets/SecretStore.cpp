#include "engine/secrets/SecretStore.h"

#include "engine/core/Error.h"
#include "engine/core/Names.h"
#include "engine/system/Files.h"

#include <QDir>
#include <QScopeGuard>

namespace penstock {

SecretStore::SecretStore(const Workspace& workspace)
    : m_folder(workspace.secretsFolder())
{
}

void SecretStore::checkName(const QString& name)
{
    checkIdentifier("secret name", name);
}

void SecretStore::set(const QString& name, const QString& value)
{
    checkName(name);
    const QByteArray bytes = value.toUtf8();
    if (value.trimmed().isEmpty())
        throw Invalid(phrase("The value of the secret {} is empty.", name));
    if (bytes.size() > maxSecretBytes)
        throw Invalid(phrase("The value of the secret {} is larger than {} KiB.", name, maxSecretBytes >> 10));
    if (bytes.contains('\0'))
        throw Invalid(phrase("The value of the secret {} is not text. Encode it first, with Base64 for one.", name));

    // No secret's name starts with a dot.
    const QString draft = m_folder + "/." + QUuid::createUuid().toString(QUuid::Id128);
    const auto removeDraft = qScopeGuard([&] { QFile::remove(draft); });
    writeFile(draft, {});
    if (!QFile::setPermissions(draft, QFile::ReadOwner | QFile::WriteOwner))
        throwSystemError("protect", draft);
    writeFile(draft, bytes);
    syncPath(draft);
    movePath(draft, m_folder + '/' + name);
    syncPath(m_folder);
}

QString SecretStore::value(const QString& name) const
{
    QFile file(m_folder + '/' + info(name).name);
    if (!file.open(QIODevice::ReadOnly))
        throwSystemError("read", file.fileName());
    return QString::fromUtf8(file.readAll());
}

void SecretStore::remove(const QString& name)
{
    const QString path = m_folder + '/' + info(name).name;
    if (!QFile::remove(path))
        throwSystemError("delete", path);
    syncPath(m_folder);
}

SecretInfo SecretStore::info(const QString& name) const
{
    QStringList names;
    for (const SecretInfo& secret : list()) {
        if (secret.name == name)
            return secret;
        names << secret.name;
    }
    throw NotFound(phrase("There is no secret {}.{} Add a secret in Settings, or with `penstock secret set NAME`.",
                          name, didYouMean(name, names)));
}

std::vector<SecretInfo> SecretStore::list() const
{
    std::vector<SecretInfo> secrets;
    for (const QFileInfo& file : QDir(m_folder).entryInfoList(QDir::Files, QDir::Time))
        secrets.push_back({file.fileName(), toTime(file.lastModified())});
    return secrets;
}

} // namespace penstock
