#include "engine/alerts/Courier.h"

#include "engine/store/AlertRepository.h"
#include "engine/store/ChannelRepository.h"
#include "engine/store/OutboxRepository.h"
#include "engine/system/Wakeup.h"

using namespace std::chrono_literals;

namespace penstock {
namespace {

/// For each kind, so that a silent mail server leaves webhooks their connections.
constexpr int maxConnections = 10;
constexpr Duration refusalPatience = 7 * 24h;

} // namespace

Courier::Courier(Store& store, const Clock& clock, std::function<void()> onAttemptEnded)
    : m_store(store)
    , m_clock(clock)
    , m_onAttemptEnded(std::move(onAttemptEnded))
{
}

Courier::~Courier()
{
    const auto deadline = std::chrono::steady_clock::now() + 2s;
    for (Attempt& attempt : m_attempts) {
        attempt.ended.wait_until(deadline);
        attempt.thread.request_stop();
    }
}

bool Courier::takeTurn()
{
    if (!m_turn)
        m_turn = FileLock::tryTake(m_store.workspace().lockFile("courier"));
    return m_turn.has_value();
}

bool Courier::isSending()
{
    m_attempts.remove_if(
        [](const Attempt& attempt) { return attempt.ended.wait_for(0s) == std::future_status::ready; });
    return !m_attempts.empty();
}

std::optional<Time> Courier::round()
{
    Q_ASSERT(m_turn);
    isSending();
    auto transaction = m_store.read();
    for (const auto& [waiting, due] : OutboxRepository(transaction).waitingTargets()) {
        const AlertTarget& target = waiting;
        if (due > m_clock.now())
            return due;
        const auto isOfItsKind = [&](const Attempt& other) { return other.target.kind == target.kind; };
        if (std::ranges::count(m_attempts, target, &Attempt::target) > 0
            || std::ranges::count_if(m_attempts, isOfItsKind) >= maxConnections)
            continue;
        Attempt& started = m_attempts.emplace_back();
        started.target = target;
        started.thread = std::jthread([this, &started](const std::stop_token& stop) {
            try {
                attempt(started.target, stop);
            } catch (const Canceled&) {
                // It still waits, for the next courier.
            } catch (const std::exception& error) {
                qWarning("%s", error.what());
                Wakeup().wait(stop, 10s);
            }
            started.done.set_value();
            m_onAttemptEnded();
        });
    }
    return std::nullopt;
}

void Courier::attempt(const AlertTarget& target, const std::stop_token& stop)
{
    const Time began = m_clock.now();
    std::optional<WaitingDelivery> delivery;
    if (auto look = m_store.read(); !(delivery = OutboxRepository(look).next(target, began)))
        return;
    if (delivery->isOpen) {
        // An alert that joined it after it was read would count as sent.
        auto transaction = m_store.write();
        OutboxRepository(transaction).close(delivery->message);
        transaction.commit();
    }
    AlertMessage message{delivery->messageId, delivery->channel};
    SendSettings settings{.secrets = SecretStore(m_store.workspace())};
    {
        auto transaction = m_store.read();
        message.alerts = AlertRepository(transaction).inMessage(delivery->message);
        settings.mailServer = ChannelRepository(transaction).mailServer();
    }
    const SendOutcome outcome = sendMessage(message, target, settings, stop);
    // While the disk is full, the message must not go out again and again.
    while (true) {
        try {
            return record(target, *delivery, outcome, began);
        } catch (const Failed&) {
            if (stop.stop_requested())
                throw;
            Wakeup().wait(stop, 1s);
        }
    }
}

void Courier::record(const AlertTarget& target, const WaitingDelivery& delivery, const SendOutcome& outcome, Time began)
{
    using enum SendOutcome::Result;
    auto transaction = m_store.write();
    OutboxRepository outbox(transaction);
    const Time now = m_clock.now();
    const Time retry = now + retryDelay(delivery.attempts + 1, outcome.result);
    if (outcome.result == Sent) {
        outbox.recordAttempt(delivery.number, DeliveryState::Sent, now, {}, false);
        outbox.resume(target, now);
    } else if (outcome.result == Unreachable) {
        outbox.postpone(target, began, retry, outcome.problem);
    } else if (outcome.result == Refused && now - delivery.created >= refusalPatience) {
        outbox.recordAttempt(delivery.number, DeliveryState::Failed, now, outcome.problem, true);
    } else {
        outbox.recordAttempt(delivery.number, DeliveryState::Waiting, retry, outcome.problem,
                             outcome.result == Refused);
    }
    transaction.commit();
}

Duration retryDelay(int attempts, SendOutcome::Result result)
{
    const bool refused = result == SendOutcome::Result::Refused;
    const Duration first = refused ? 30s : 1s;
    const Duration longest = refused ? 360min : 5min;
    return std::min(first * (1 << std::min(attempts - 1, 20)), longest);
}

} // namespace penstock
