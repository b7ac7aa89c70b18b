#pragma once

#include "engine/core/Admission.h"

namespace penstock {

int machineCores();

/// Twice as many slots as cores, and three quarters of the memory that this process's machine or container has.
Capacity machineCapacity();

} // namespace penstock
