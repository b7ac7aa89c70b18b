#pragma once

#include "engine/control/Context.h"
#include "engine/core/Alert.h"
#include "engine/core/Job.h"

#include <stop_token>

namespace penstock {

/// The alerts that were raised, each with its deliveries, and the pipelines that are muted. Lists are newest first.
class Alerts {
public:
    explicit Alerts(Context context)
        : m_context(context)
    {
    }

    qint64 count(const Scope& scope);
    std::vector<Alert> list(const Scope& scope, const Page& page);
    std::optional<qint64> position(const AlertId& id, const Scope& scope);
    /// By ID or unique ID prefix.
    Alert find(const QString& reference);
    std::vector<Alert> ofJob(const JobId& job);
    /// By their numbers. Oldest first, and without their deliveries.
    std::vector<Alert> between(qint64 after, qint64 upTo, qint64 limit);

    /// Makes due what is put off; of one alert, also what was given up. Returns the number of deliveries.
    qint64 retry(const std::optional<AlertId>& id = {});
    /// Waits until each of the job's deliveries that is due has been tried, by whichever process. Returns its alerts.
    std::vector<Alert> awaitFirstAttempts(const JobId& job, Duration timeout, const std::stop_token& stop = {});

    /// Its alerts are listed but not sent. Replaces an earlier mute.
    PipelineMute mute(const PipelineId& pipeline, Duration duration);
    void unmute(const PipelineId& pipeline);
    std::vector<PipelineMute> mutes(const Scope& scope);

private:
    Context m_context;
};

} // namespace penstock
