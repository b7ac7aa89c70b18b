#pragma once

#include "engine/control/Context.h"
#include "engine/core/Measurement.h"

namespace penstock {

/// Some metrics, over a version's last jobs.
struct VersionMetrics {
    struct OfJob {
        Job job;
        Metrics values; ///< Those of the chosen metrics that it has.
    };

    std::vector<Metric> known; ///< All that any of the jobs has.
    QStringList chosen;
    std::vector<OfJob> jobs; ///< That ran and have ended, newest first.
};

/// How a version's jobs have measured up over time.
class MetricHistory {
public:
    static constexpr int usualJobs = 60;
    static constexpr int maxJobs = 10'000;

    explicit MetricHistory(Context context)
        : m_context(context)
    {
    }

    /// With no names, chooses the job's own metrics and the custom ones.
    VersionMetrics of(const VersionId& version, const QStringList& names, int lastJobs = usualJobs);

private:
    Context m_context;
};

} // namespace penstock
