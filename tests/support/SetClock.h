#pragma once

#include "engine/core/Time.h"

#include <atomic>

namespace penstock::test {

/// A clock that stands still until the test moves it.
class SetClock : public Clock {
public:
    explicit SetClock(const char* isoTime) { set(isoTime); }

    Time now() const override { return m_now; }
    void set(const char* isoTime) { m_now = toTime(QDateTime::fromString(isoTime, Qt::ISODate)); }
    void advance(Duration by) { m_now = now() + by; }

private:
    std::atomic<Time> m_now;
};

} // namespace penstock::test
