#include "engine/core/Resources.h"

namespace penstock {
namespace {

constexpr int maxCount = 1000;

int checkedCount(const char* what, std::optional<int> count)
{
    if (count && (*count < 1 || *count > maxCount))
        throw Invalid(phrase("The number of {} must be from 1 to {}, not {}.", what, grouped(maxCount), *count));
    return count.value_or(1);
}

const ResourceProfile& profileOf(const Environment& environment, const std::optional<QString>& id)
{
    QStringList known;
    for (const ResourceProfile& profile : environment.profiles) {
        if (!id || profile.id == *id)
            return profile;
        known << profile.id;
    }
    throw Invalid(phrase("The environment {} has no resource profile {}. Use {}.", environment.id, id.value_or(""),
                         listed(known, "or")));
}

} // namespace

ClusterConfiguration withDefaults(ClusterConfiguration wanted, const ClusterConfiguration& defaults)
{
    const auto fill = [&](auto setting) {
        if (!(wanted.*setting))
            wanted.*setting = defaults.*setting;
    };
    fill(&ClusterConfiguration::workers);
    fill(&ClusterConfiguration::workerUnits);
    fill(&ClusterConfiguration::workerProfile);
    fill(&ClusterConfiguration::supervisorUnits);
    fill(&ClusterConfiguration::supervisorProfile);
    return wanted;
}

std::optional<ResourceCap> resourceCap(const ClusterConfiguration& cluster, const Environment& environment)
{
    checkedCount("supervisor units", cluster.supervisorUnits);
    profileOf(environment, cluster.supervisorProfile);
    const int units = checkedCount("workers", cluster.workers) * checkedCount("worker units", cluster.workerUnits);
    const ResourceProfile& profile = profileOf(environment, cluster.workerProfile);
    if (!cluster.workers && !cluster.workerUnits && !cluster.workerProfile)
        return std::nullopt;
    return ResourceCap{units * profile.threads, units * profile.memoryBytes};
}

} // namespace penstock
