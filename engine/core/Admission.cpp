#include "engine/core/Admission.h"

#include <algorithm>

namespace penstock {
namespace {

constexpr qint64 smallestShare = 256 << 20;
constexpr std::chrono::minutes longJob(1);

} // namespace

bool hasRoom(const std::vector<Demand>& running, const Capacity& capacity, Time now)
{
    // Once long jobs hold every slot, others pass them one at a time.
    return std::ssize(running) < capacity.jobSlots || std::ranges::all_of(running, [&](const Demand& job) {
               return job.started && now - *job.started >= longJob;
           });
}

std::optional<QString> reasonToWait(const Demand& job, const std::vector<Demand>& running, const Capacity& capacity,
                                    Time now)
{
    if (job.notBefore > now)
        return "Waiting to try again";
    if (std::ranges::any_of(running, [&](const Demand& other) { return other.pipeline == job.pipeline; }))
        return "Waiting for the pipeline's running job";
    if (!hasRoom(running, capacity, now) || (std::ssize(running) >= capacity.jobSlots && job.lastDuration >= longJob))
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
