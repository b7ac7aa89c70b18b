#pragma once

#include "engine/core/Time.h"

#include <condition_variable>
#include <mutex>
#include <optional>
#include <stop_token>

namespace penstock {

/// Lets one thread sleep until another has news. A ring that comes before the wait is not lost.
class Wakeup {
public:
    void ring()
    {
        const std::lock_guard lock(m_mutex);
        m_rung = true;
        m_signal.notify_one();
    }

    /// Returns after a ring, a stop or the timeout, whichever is first.
    void wait(const std::stop_token& stop, std::optional<Duration> timeout = {})
    {
        std::unique_lock lock(m_mutex);
        const auto rung = [this] { return m_rung; };
        if (timeout)
            m_signal.wait_for(lock, stop, *timeout, rung);
        else
            m_signal.wait(lock, stop, rung);
        m_rung = false;
    }

private:
    std::mutex m_mutex;
    std::condition_variable_any m_signal;
    bool m_rung = false;
};

} // namespace penstock
