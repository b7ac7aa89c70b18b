#pragma once

#include "engine/core/Job.h"

/// Small values that are stored whole, as JSON, and never searched.
namespace penstock::column {

QString from(const QStringList& list);
QString from(const RuntimeConfig& config);
QString from(const Counters& counters);
QString from(const ClusterConfiguration& cluster);
QString from(const Schema& schema);
QString from(const InputPins& pins);
QString from(const std::map<QString, LogLevel>& loggers);

QStringList toList(const QString& json);
RuntimeConfig toRuntimeConfig(const QString& json);
Counters toCounters(const QString& json);
ClusterConfiguration toCluster(const QString& json);
Schema toSchema(const QString& json);
InputPins toPins(const QString& json);
std::map<QString, LogLevel> toLoggers(const QString& json);

} // namespace penstock::column
