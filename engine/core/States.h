#pragma once

#include "engine/core/Words.h"

#include <vector>

namespace penstock {

enum class VersionState { Ready, Scheduled, Running, Paused };
enum class JobState { Submitted, Running, Completed, Failed, Canceled };
enum class StepState { Submitted, Running, Completed, Failed, Canceled, Skipped };
enum class Operation { Activate, Deactivate, Cancel, Pause, Resume, Upgrade };

template <>
struct Words<VersionState> {
    static constexpr auto noun = "version state";
    static constexpr std::array all{"ready", "scheduled", "running", "paused"};
};
template <>
struct Words<JobState> {
    static constexpr auto noun = "job state";
    static constexpr std::array all{"submitted", "running", "completed", "failed", "canceled"};
};
template <>
struct Words<StepState> {
    static constexpr auto noun = "step state";
    static constexpr std::array all{"submitted", "running", "completed", "failed", "canceled", "skipped"};
};
template <>
struct Words<Operation> {
    static constexpr auto noun = "version operation";
    static constexpr std::array all{"activate", "deactivate", "cancel", "pause", "resume", "upgrade"};
};

constexpr bool isFinished(JobState state)
{
    return state != JobState::Submitted && state != JobState::Running;
}

std::vector<Operation> allowedOperations(VersionState state, bool hasSchedule);

/// Throws Refused, with the moves that the state allows.
void checkAllowed(Operation operation, VersionState state, bool hasSchedule);

} // namespace penstock
