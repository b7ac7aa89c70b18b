#pragma once

#include "engine/alerts/ChannelKind.h"
#include "engine/store/Store.h"

#include <functional>
#include <future>
#include <list>
#include <thread>

namespace penstock {

struct WaitingDelivery;

/// Delivers what waits in the outbox: to each target in order, and to different targets side by side. A lock lets one
/// courier at a time do so, in whichever process. For one thread.
class Courier {
public:
    /// `onAttemptEnded` is called on another thread, and should lead to a new round.
    Courier(Store& store, const Clock& clock, std::function<void()> onAttemptEnded);
    /// Gives the attempts under way two seconds, since a message that is cut off may be sent twice.
    ~Courier();
    Q_DISABLE_COPY_MOVE(Courier)

    /// Takes the lock if it is free. Returns whether this courier has it.
    bool takeTurn();
    /// Starts what is due. Returns when the next thing will be, if anything waits.
    std::optional<Time> round();
    bool isSending();

private:
    struct Attempt {
        AlertTarget target;
        std::promise<void> done;
        std::future<void> ended = done.get_future();
        std::jthread thread;
    };

    void attempt(const AlertTarget& target, const std::stop_token& stop);
    void record(const AlertTarget& target, const WaitingDelivery& delivery, const SendOutcome& outcome, Time began);

    Store& m_store;
    const Clock& m_clock;
    std::function<void()> m_onAttemptEnded;
    std::optional<FileLock> m_turn;
    std::list<Attempt> m_attempts;
};

/// The pause after that many attempts have failed.
Duration retryDelay(int attempts, SendOutcome::Result result);

} // namespace penstock
