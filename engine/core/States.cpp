#include "engine/core/States.h"

namespace penstock {

std::vector<Operation> allowedOperations(VersionState state, bool hasSchedule)
{
    using enum Operation;
    std::vector<Operation> allowed;
    switch (state) {
    case VersionState::Ready:
        return {Activate};
    case VersionState::Paused:
        return {Resume, Upgrade, Deactivate, Cancel};
    case VersionState::Scheduled:
        allowed = {Pause, Upgrade, Deactivate, Cancel};
        break;
    case VersionState::Running:
        allowed = {Pause, Upgrade, Cancel};
        break;
    }
    if (!hasSchedule)
        std::erase(allowed, Pause);
    return allowed;
}

void checkAllowed(Operation operation, VersionState state, bool hasSchedule)
{
    QStringList moves;
    for (const Operation allowed : allowedOperations(state, hasSchedule)) {
        if (allowed == operation)
            return;
        moves << word(allowed);
    }
    const bool isOnDemand = operation == Operation::Pause && state != VersionState::Ready && !hasSchedule;
    throw Refused(phrase("Cannot {} a version that is {}{}. You can {} it.", word(operation), word(state),
                         isOnDemand ? " on demand" : "", listed(moves, "or")));
}

} // namespace penstock
