#pragma once

#include "engine/alerts/AlertText.h"
#include "engine/alerts/ChannelKind.h"
#include "engine/control/AlertChannels.h"
#include "engine/control/Alerts.h"
#include "engine/control/Worker.h"
#include "engine/store/Store.h"
#include "tests/support/AlertReceiver.h"
#include "tests/support/SetClock.h"
#include "tests/support/TestEngine.h"

namespace penstock::test {

constexpr auto ann = "ann@example.com";

/// An engine on a clock that stands still, whose default channel mails Ann through a receiver.
class AlertingEngine : public TestEngine {
public:
    explicit AlertingEngine(const AlertReceiver& receiver,
                            const std::shared_ptr<SetClock>& clock = std::make_shared<SetClock>("2026-03-04T14:00:00Z"))
        : TestEngine(clock)
        , m_clock(*clock)
    {
        channels.setMailServer(receiver.mailServer(), receiver.mailServer().user.isEmpty() ? "" : receiver.password);
        sendTo(ann);
    }

    AlertChannel sendTo(const QString& addresses, const QString& webhook = {})
    {
        AlertChannel channel = channels.find("default");
        setAddresses(channel, emailKind, addresses);
        setAddresses(channel, webhookKind, webhook);
        return channels.save(channel);
    }

    Version failing(const QByteArray& name = "nightly")
    {
        return prepare("name: " + name + "\nsteps:\n  - {name: Check, fail: Too few rows}\n");
    }

    void startScheduler() { scheduler.emplace(engine, Worker::Role::Scheduler); }

    /// The commit wakes the threads that sleep until a time.
    void advance(Duration by)
    {
        m_clock.advance(by);
        Context(engine).store.write().commit();
    }

    Alert newest() { return alerts.list({}, {0, 1}).at(0); }
    QString deliveryOfNewest() { return summaryOf(newest()).text; }

    AlertChannels channels{engine};
    Alerts alerts{engine};
    std::optional<Worker> scheduler;

private:
    SetClock& m_clock;
};

} // namespace penstock::test
