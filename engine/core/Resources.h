#pragma once

#include "engine/core/Words.h"

#include <vector>

namespace penstock {

enum class JobType { Batch, Stream, Spark, Flink };

template <>
struct Words<JobType> {
    static constexpr auto noun = "job type";
    static constexpr std::array all{"batch", "stream", "spark", "flink"};
};

/// The threads and memory of one unit.
struct ResourceProfile {
    QString id;
    QString description;
    int threads = 0;
    qint64 memoryBytes = 0;
};

/// Where jobs run.
struct Environment {
    QString id;
    QString description;
    JobType type = JobType::Batch;
    std::vector<ResourceProfile> profiles; ///< The first is the default.
};

/// What a template or version asks for. With no worker setting, a job shares the whole machine.
struct ClusterConfiguration {
    std::optional<int> workers;
    std::optional<int> workerUnits;
    std::optional<QString> workerProfile;
    std::optional<int> supervisorUnits;
    std::optional<QString> supervisorProfile;

    bool operator==(const ClusterConfiguration&) const = default;
};

/// The most that a job may use.
struct ResourceCap {
    int threads = 0;
    qint64 memoryBytes = 0;
};

/// `wanted`, with its gaps filled from `defaults`.
ClusterConfiguration withDefaults(ClusterConfiguration wanted, const ClusterConfiguration& defaults);

/// Workers times units times the profile; nothing when no worker setting is given.
/// Throws Invalid for a count out of range or a profile that the environment lacks.
std::optional<ResourceCap> resourceCap(const ClusterConfiguration& cluster, const Environment& environment);

} // namespace penstock
