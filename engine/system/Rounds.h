#pragma once

#include "engine/system/Wakeup.h"

#include <functional>
#include <thread>

namespace penstock {

/// A thread that does a round of work, then sleeps until it is woken or for as long as the round asked.
/// A round that throws, as on a full disk, is reported once on standard error and tried again.
class Rounds {
public:
    /// Returns how long to sleep; nothing stands for until woken.
    using Round = std::function<std::optional<Duration>(const std::stop_token& stop)>;

    void start(Round round);
    /// Waits for the round that is under way.
    void stop() { m_thread = {}; }
    /// For any thread, also before `start` and after `stop`.
    void wake() { m_wakeup.ring(); }

private:
    Wakeup m_wakeup;
    std::jthread m_thread;
};

} // namespace penstock
