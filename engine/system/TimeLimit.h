#pragma once

#include "engine/system/Wakeup.h"

#include <atomic>
#include <functional>
#include <thread>

namespace penstock {

/// A stop token that stops when another does, or when a time has passed.
class TimeLimit {
public:
    TimeLimit(const std::stop_token& outer, std::optional<Duration> limit)
        : m_passOn(outer, [this] { m_source.request_stop(); })
    {
        if (!limit)
            return;
        m_timer = std::jthread([this, limit](const std::stop_token& ending) {
            Wakeup().wait(ending, limit);
            if (ending.stop_requested() || m_source.stop_requested())
                return;
            m_expired = true;
            m_source.request_stop();
        });
    }

    std::stop_token token() const { return m_source.get_token(); }
    /// Whether it was the time that stopped it.
    bool hasExpired() const { return m_expired; }

private:
    std::stop_source m_source;
    std::atomic<bool> m_expired = false;
    std::stop_callback<std::function<void()>> m_passOn;
    std::jthread m_timer;
};

} // namespace penstock
