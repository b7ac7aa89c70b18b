#include "engine/core/States.h"

namespace penstock {

std::vector<Operation> allowedOperations(VersionState state)
{
    switch (state) {
    case VersionState::Ready:
        return {Operation::Activate};
    case VersionState::Scheduled:
    case VersionState::Paused:
        return {Operation::Deactivate, Operation::Cancel};
    case VersionState::Running:
        return {Operation::Cancel};
    }
    return {};
}

VersionState transition(VersionState from, Operation operation)
{
    QStringList moves;
    for (const Operation allowed : allowedOperations(from)) {
        if (allowed == operation)
            return operation == Operation::Activate ? VersionState::Scheduled : VersionState::Ready;
        moves << word(allowed);
    }
    throw Refused(
        phrase("Cannot {} a version that is {}. You can {} it.", word(operation), word(from), listed(moves, "or")));
}

} // namespace penstock
