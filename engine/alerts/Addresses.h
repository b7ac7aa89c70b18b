#pragma once

#include <QStringList>

namespace penstock {

/// The mail addresses in a list as people paste it: with commas, semicolons, spaces or line breaks between them, and
/// with or without display names. Each comes once. Throws Invalid, naming the first entry that is no address.
QStringList parseAddresses(const QString& text);

/// The one address in `text`. Throws Invalid.
QString parseAddress(const QString& text);

} // namespace penstock
