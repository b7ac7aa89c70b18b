#pragma once

#include "engine/control/Context.h"

#include <memory>
#include <stop_token>

namespace penstock {

/// Delivers alerts and checks rules, on threads of its own that sleep until `notice` or a due time.
class Alerting {
public:
    explicit Alerting(Context context);
    ~Alerting();
    Q_DISABLE_COPY_MOVE(Alerting)

    /// Call after each commit.
    void notice();

private:
    class Threads;
    std::unique_ptr<Threads> m_threads;
};

/// For a process without a scheduler: whether `sendWaitingAlerts` has anything to do.
bool hasAlertsToSend(Context context);

/// Tries what is due, and waits for the messages that are still gathering. Leaves later retries to the next caller or
/// engine, and all to another process that is at it already.
void sendWaitingAlerts(Context context, const std::stop_token& stop);

} // namespace penstock
