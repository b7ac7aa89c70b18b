#pragma once

#include "engine/core/Time.h"

namespace penstock {

class Store;

/// What every use case works with.
struct Context {
    Store& store;
    const Clock& clock;
};

} // namespace penstock
