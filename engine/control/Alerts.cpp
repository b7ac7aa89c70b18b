#include "engine/control/Alerts.h"

#include "engine/core/Lookup.h"
#include "engine/store/AlertRepository.h"
#include "engine/store/ChangeWatcher.h"
#include "engine/store/OutboxRepository.h"
#include "engine/store/PipelineRepository.h"
#include "engine/store/RuleRepository.h"
#include "engine/system/Wakeup.h"

namespace penstock {

qint64 Alerts::count(const Scope& scope)
{
    auto transaction = m_context.store.read();
    return AlertRepository(transaction).count(scope);
}

std::vector<Alert> Alerts::list(const Scope& scope, const Page& page)
{
    auto transaction = m_context.store.read();
    return AlertRepository(transaction).list(scope, page);
}

std::optional<qint64> Alerts::position(const AlertId& id, const Scope& scope)
{
    auto transaction = m_context.store.read();
    return AlertRepository(transaction).position(id, scope);
}

Alert Alerts::find(const QString& reference)
{
    auto transaction = m_context.store.read();
    AlertRepository alerts(transaction);
    return alerts.get(lookUp("alert", reference, alerts.startingWith(reference),
                             [](const AlertId& id) { return Handle{id.text()}; }));
}

std::vector<Alert> Alerts::ofJob(const JobId& job)
{
    auto transaction = m_context.store.read();
    return AlertRepository(transaction).ofJob(job);
}

std::vector<Alert> Alerts::between(qint64 after, qint64 upTo, qint64 limit)
{
    auto transaction = m_context.store.read();
    return AlertRepository(transaction).between(after, upTo, limit);
}

qint64 Alerts::retry(const std::optional<AlertId>& id)
{
    auto transaction = m_context.store.write();
    OutboxRepository outbox(transaction);
    const Time now = m_context.clock.now();
    const auto alert = id ? std::optional(AlertRepository(transaction).get(*id)) : std::nullopt;
    if (alert && alert->kind == AlertKind::Test)
        throw Refused("A test is tried only once. Send a new one.");
    const qint64 count = alert ? outbox.revive(alert->number, now) : outbox.resumeAll(now);
    transaction.commit();
    return count;
}

std::vector<Alert> Alerts::awaitFirstAttempts(const JobId& job, Duration timeout, const std::stop_token& stop)
{
    const auto isUntried = [&](const Alert& alert) {
        return std::ranges::any_of(alert.deliveries, [&](const Delivery& delivery) {
            return delivery.state == DeliveryState::Waiting && delivery.attempts == 0 && !delivery.gathered;
        });
    };
    const auto deadline = std::chrono::steady_clock::now() + timeout;
    Wakeup wakeup;
    std::optional<ChangeWatcher> watcher;
    while (true) {
        std::vector<Alert> alerts = ofJob(job);
        const auto left = std::chrono::ceil<Duration>(deadline - std::chrono::steady_clock::now());
        if (std::ranges::none_of(alerts, isUntried) || left <= Duration() || stop.stop_requested())
            return alerts;
        if (watcher)
            wakeup.wait(stop, left);
        else
            watcher.emplace(m_context.store.workspace(), [&] { wakeup.ring(); });
    }
}

PipelineMute Alerts::mute(const PipelineId& id, Duration duration)
{
    if (duration <= Duration())
        throw Invalid("Mute it for some time, such as 2h.");
    auto transaction = m_context.store.write();
    const Pipeline pipeline = PipelineRepository(transaction).get(id);
    PipelineMute mute{id, pipeline.project, pipeline.name, m_context.clock.now() + duration};
    RuleRepository(transaction).mute(id, mute.until);
    transaction.commit();
    return mute;
}

void Alerts::unmute(const PipelineId& pipeline)
{
    auto transaction = m_context.store.write();
    RuleRepository(transaction).unmute(pipeline);
    transaction.commit();
}

std::vector<PipelineMute> Alerts::mutes(const Scope& scope)
{
    auto transaction = m_context.store.read();
    return RuleRepository(transaction).mutes(scope, m_context.clock.now());
}

} // namespace penstock
