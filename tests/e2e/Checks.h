#pragma once

#include "tests/support/Shell.h"

namespace penstock::test {

/// One key of each object in an array, as text with a space between.
inline QString column(const QJsonValue& objects, const QString& key)
{
    QStringList values;
    for (const QJsonValue& object : objects.toArray())
        values << object[key].toVariant().toString();
    return values.join(' ');
}

/// The keys, of those that `expected` lists with spaces between, that the object lacks.
inline QStringList missingKeys(const QJsonValue& object, const QString& expected)
{
    QStringList keys = expected.split(' ');
    keys.removeIf([&](const QString& key) { return object.toObject().contains(key); });
    return keys;
}

/// A `pipeline-config.conf` with an output catalog and, if it is named, the catalog of the input `events`.
inline QByteArray pipelineConfig(const QByteArray& output, const QByteArray& events = {})
{
    const auto entry = [](const QByteArray& key, const QByteArray& id) {
        return "  " + key + " { hrn = \"hrn:local:data:::" + id + "\" }\n";
    };
    return "pipeline.config {\n" + entry("output-catalog", output)
        + (events.isEmpty() ? QByteArray() : entry("input-catalogs.events", events)) + "}\n";
}

} // namespace penstock::test
