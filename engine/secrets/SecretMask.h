#pragma once

#include <QStringList>

namespace penstock {

/// Puts `***` in the place of secrets in text.
class SecretMask {
public:
    /// Also hides each line of the secret on its own, since a program's output is logged line by line.
    void add(const QString& secret);
    QString apply(const QString& text) const;

private:
    QStringList m_hidden;
};

} // namespace penstock
