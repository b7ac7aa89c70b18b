#include "engine/store/JsonColumns.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

namespace penstock::column {
namespace {

template <typename Json>
QString compact(const Json& json)
{
    return QString::fromUtf8(QJsonDocument(json).toJson(QJsonDocument::Compact));
}

template <typename Map>
QString fromMap(const Map& map)
{
    QJsonObject object;
    for (const auto& [key, value] : map)
        object.insert(key, value);
    return compact(object);
}

template <typename T>
std::map<QString, T> toMap(const QString& json)
{
    const QJsonObject object = QJsonDocument::fromJson(json.toUtf8()).object();
    std::map<QString, T> map;
    for (auto entry = object.begin(); entry != object.end(); ++entry)
        map.emplace(entry.key(), entry.value().toVariant().template value<T>());
    return map;
}

void forEachSetting(auto& cluster, auto visit)
{
    visit("workers", cluster.workers);
    visit("workerUnits", cluster.workerUnits);
    visit("workerProfile", cluster.workerProfile);
    visit("supervisorUnits", cluster.supervisorUnits);
    visit("supervisorProfile", cluster.supervisorProfile);
}

} // namespace

QString from(const QStringList& list)
{
    return compact(QJsonArray::fromStringList(list));
}

QString from(const RuntimeConfig& config)
{
    return fromMap(config);
}

QString from(const Counters& counters)
{
    return fromMap(counters);
}

QString from(const ClusterConfiguration& cluster)
{
    QJsonObject object;
    forEachSetting(cluster, [&](const char* key, const auto& setting) {
        if (setting)
            object.insert(key, *setting);
    });
    return compact(object);
}

QString from(const Schema& schema)
{
    QJsonArray columns;
    for (const Column& column : schema)
        columns.append(QJsonArray{column.name, column.type});
    return compact(columns);
}

Schema toSchema(const QString& json)
{
    Schema schema;
    for (const QJsonValue column : QJsonDocument::fromJson(json.toUtf8()).array())
        schema.push_back({column[0].toString(), column[1].toString()});
    return schema;
}

QString from(const InputPins& pins)
{
    QJsonObject object;
    for (const auto& [inputId, pin] : pins) {
        QJsonObject fields{{"version", pin.version}, {"processing", word(pin.processing)}};
        if (pin.sinceVersion)
            fields.insert("sinceVersion", *pin.sinceVersion);
        object.insert(inputId, fields);
    }
    return compact(object);
}

QString from(const std::map<QString, LogLevel>& loggers)
{
    QJsonObject object;
    for (const auto& [name, level] : loggers)
        object.insert(name, word(level));
    return compact(object);
}

InputPins toPins(const QString& json)
{
    InputPins pins;
    for (const auto& [inputId, fields] : toMap<QVariantMap>(json)) {
        pins[inputId] = {fields["version"].toLongLong(), fromWord<Processing>(fields["processing"].toString())};
        if (fields.contains("sinceVersion"))
            pins[inputId].sinceVersion = fields["sinceVersion"].toLongLong();
    }
    return pins;
}

std::map<QString, LogLevel> toLoggers(const QString& json)
{
    std::map<QString, LogLevel> loggers;
    for (const auto& [name, level] : toMap<QString>(json))
        loggers[name] = fromWord<LogLevel>(level);
    return loggers;
}

QStringList toList(const QString& json)
{
    return QJsonDocument::fromJson(json.toUtf8()).toVariant().toStringList();
}

RuntimeConfig toRuntimeConfig(const QString& json)
{
    return toMap<QString>(json);
}

Counters toCounters(const QString& json)
{
    return toMap<qint64>(json);
}

ClusterConfiguration toCluster(const QString& json)
{
    const auto stored = toMap<QVariant>(json);
    ClusterConfiguration cluster;
    forEachSetting(cluster, [&]<typename T>(const char* key, std::optional<T>& setting) {
        if (const auto found = stored.find(key); found != stored.end())
            setting = found->second.template value<T>();
    });
    return cluster;
}

} // namespace penstock::column
