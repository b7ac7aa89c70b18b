#include "engine/control/Alerting.h"

#include "engine/alerts/Courier.h"
#include "engine/control/RuleChecks.h"
#include "engine/store/ChangeWatcher.h"
#include "engine/store/OutboxRepository.h"
#include "engine/system/Rounds.h"

using namespace std::chrono_literals;

namespace penstock {
namespace {

/// A sleep does not count the time that the machine is suspended, so a long one is taken in pieces.
std::optional<Duration> sleepUntil(std::optional<Time> due, const Clock& clock)
{
    return due ? std::optional(std::min<Duration>(*due - clock.now(), 1min)) : std::nullopt;
}

bool isOwed(Context context, Time dueBy)
{
    auto transaction = context.store.read();
    return OutboxRepository(transaction).hasUntriedOrDue(dueBy);
}

} // namespace

class Alerting::Threads {
public:
    explicit Threads(Context context)
        : m_context(context)
        , m_courier(context.store, context.clock, [this] { m_deliveries.wake(); })
        , m_queries(context)
    {
        m_deliveries.start([this](const std::stop_token&) { return sleepUntil(round(), m_context.clock); });
        m_queryRules.start([this](const auto& stop) { return sleepUntil(m_queries.check(stop), m_context.clock); });
    }

    ~Threads()
    {
        m_queryRules.stop();
        m_deliveries.stop();
    }

    void notice()
    {
        m_deliveries.wake();
        m_queryRules.wake();
    }

private:
    std::optional<Time> round()
    {
        const auto nextRule = checkTimedRules(m_context);
        if (!m_courier.takeTurn())
            return m_context.clock.now() + 500ms;
        if (!m_hasResumed) {
            // Whoever starts an engine after an outage should not have to wait out a long pause.
            auto transaction = m_context.store.write();
            if (OutboxRepository(transaction).resumeAll(m_context.clock.now()) > 0)
                transaction.commit();
            m_hasResumed = true;
        }
        return earlier(nextRule, m_courier.round());
    }

    Context m_context;
    Rounds m_deliveries;
    Rounds m_queryRules;
    Courier m_courier;
    QueryRules m_queries;
    bool m_hasResumed = false;
};

Alerting::Alerting(Context context)
    : m_threads(std::make_unique<Threads>(context))
{
}

Alerting::~Alerting() = default;

void Alerting::notice()
{
    m_threads->notice();
}

bool hasAlertsToSend(Context context)
{
    return isOwed(context, context.clock.now());
}

void sendWaitingAlerts(Context context, const std::stop_token& stop)
{
    const Time start = context.clock.now();
    // Asked again once the lock is free, for whoever found it taken and so left an alert to this process.
    while (!stop.stop_requested() && isOwed(context, start)) {
        Wakeup wakeup;
        Courier courier(context.store, context.clock, [&] { wakeup.ring(); });
        if (!courier.takeTurn())
            return;
        const ChangeWatcher watcher(context.store.workspace(), [&] { wakeup.ring(); });
        while (!stop.stop_requested()) {
            const bool owed = isOwed(context, start);
            if (!owed && !courier.isSending())
                break;
            wakeup.wait(stop, sleepUntil(owed ? courier.round() : std::nullopt, context.clock).value_or(1s));
        }
    }
}

} // namespace penstock
