#pragma once

#include "engine/core/Alert.h"
#include "engine/core/Job.h"
#include "engine/store/Store.h"

namespace penstock {

/// Stored alerts, each read with its deliveries. A scope takes in the tests, which belong to no project.
class AlertRepository : public Repository {
public:
    using Repository::Repository;

    /// Returns its number.
    qint64 add(const Alert& alert);
    Alert get(const AlertId& id);
    /// A few of the alerts whose ID starts so.
    std::vector<AlertId> startingWith(const QString& prefix);

    qint64 count(const Scope& scope);
    /// These two are newest first.
    std::vector<Alert> list(const Scope& scope, const Page& page);
    std::vector<Alert> ofJob(const JobId& job);
    std::optional<qint64> position(const AlertId& id, const Scope& scope);
    /// These two are oldest first, and without their deliveries.
    std::vector<Alert> inMessage(qint64 message);
    std::vector<Alert> between(qint64 after, qint64 upTo, qint64 limit);

private:
    std::vector<Alert> withDeliveries(std::vector<Alert> alerts);
};

} // namespace penstock
