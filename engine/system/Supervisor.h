#pragma once

namespace penstock {

/// Users' commands run under a second copy of this program, which ends them and all their children when their owner
/// ends. Call this first in every `main`: in that copy it does the supervising and never returns.
void superviseIfAsked(int argc, char** argv);

} // namespace penstock
