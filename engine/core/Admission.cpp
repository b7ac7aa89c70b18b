#include "engine/core/Admission.h"

#include <algorithm>

namespace penstock {
namespace {

constexpr qint64 smallestShare = 256 << 20;

} // namespace

std::optional<QString> reasonToWait(const Demand& job, const std::vector<Demand>& running, const Capacity& capacity)
{
    if (std::ranges::any_of(running, [&](const Demand& other) { return other.pipeline == job.pipeline; }))
        return "Waiting for the pipeline's running job";
    if (std::ssize(running) >= capacity.jobSlots)
        return "Waiting for a free slot";
    qint64 needed = job.memoryCap.value_or(smallestShare);
    for (const Demand& other : running)
        needed += other.memoryCap.value_or(smallestShare);
    // A job that asks for more than the machine has runs alone.
    if (!running.empty() && needed > capacity.memoryBytes)
        return "Waiting for free memory";
    return std::nullopt;
}

qint64 memoryShare(const std::vector<Demand>& running, const Capacity& capacity)
{
    qint64 left = capacity.memoryBytes;
    qint64 sharers = 0;
    for (const Demand& job : running) {
        left -= job.memoryCap.value_or(0);
        sharers += job.memoryCap ? 0 : 1;
    }
    return std::max(smallestShare, left / std::max<qint64>(sharers, 1));
}

} // namespace penstock
