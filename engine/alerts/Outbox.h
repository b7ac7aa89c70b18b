#pragma once

#include "engine/core/Alert.h"
#include "engine/store/Store.h"

namespace penstock {

constexpr int singleMessagesPerMinute = 10;
constexpr int maxGatheredAlerts = 1000;

/// Writes alerts, with the messages that they will be sent in, within the transaction that gives rise to them.
class Outbox {
public:
    explicit Outbox(Transaction& transaction)
        : m_transaction(transaction)
    {
    }

    /// For each channel that covers its pipeline.
    void post(const Alert& alert);
    /// For one channel, whatever that covers.
    void post(const Alert& alert, const ChannelId& channel);
    /// Keeps a test that has been sent. Its deliveries are in the order of the channel's targets.
    void keepTest(const Alert& alert, const AlertChannel& channel);

    /// What waits for a target that was replaced goes to the new one; for one that is gone, it is dropped.
    void follow(const AlertChannel& before, const std::vector<AlertTarget>& targets, Time now);

private:
    void post(Alert alert, const std::vector<AlertChannel>& channels);
    qint64 messageFor(const AlertChannel& channel, Time now);

    Transaction& m_transaction;
};

/// A pattern, with `*` and `?`, is held against the pipeline's name and against `PROJECT/NAME`.
bool matchesPipeline(const QString& pattern, const ProjectId& project, const QString& pipelineName);

} // namespace penstock
