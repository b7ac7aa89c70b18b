#include "views/alerts/DesktopNotifier.h"

#include "engine/alerts/AlertText.h"
#include "engine/control/Alerts.h"

#include <QtDBus/QDBusConnection>
#include <QtDBus/QDBusPendingCallWatcher>
#include <QtDBus/QDBusPendingReply>

using namespace std::chrono_literals;

namespace penstock {
namespace {

constexpr auto notificationService = "org.freedesktop.Notifications";
constexpr auto notificationPath = "/org/freedesktop/Notifications";
constexpr qint64 mostInOneNotification = 1000;
constexpr size_t rememberedNotifications = 50;

struct AlertNews {
    qint64 newest = 0;
    std::vector<Alert> alerts;
    std::optional<QDBusConnection> bus; ///< Connecting may wait, so it is done off the GUI thread.
};

AlertNews readAlertNews(const Engine& engine, std::optional<qint64> seen, const QString& busAddress)
{
    AlertNews news;
    for (const Alert& alert : Alerts(engine).list({}, {0, 1}))
        news.newest = alert.number;
    if (seen.value_or(news.newest) == news.newest)
        return news;
    news.alerts = Alerts(engine).between(*seen, news.newest, mostInOneNotification);
    std::erase_if(news.alerts, [](const Alert& alert) { return alert.muted || alert.kind == AlertKind::Test; });
    if (!news.alerts.empty())
        news.bus = busAddress.isEmpty() ? QDBusConnection::sessionBus()
                                        : QDBusConnection::connectToBus(busAddress, busAddress);
    return news;
}

} // namespace

DesktopNotifier::DesktopNotifier(Console console, const QString& busAddress)
    : m_console(console)
    , m_busAddress(busAddress)
    , m_request(console.backend)
{
    m_pause.setSingleShot(true);
    connect(&m_pause, &QTimer::timeout, this, &DesktopNotifier::look);
    connect(&console.backend, &Backend::changed, this, [this] {
        m_isBehind = true;
        look();
    });
    look();
}

void DesktopNotifier::look()
{
    if (!m_isBehind || m_pause.isActive() || m_request.isBusy())
        return;
    m_isBehind = false;
    m_request.run(
        [seen = m_seen, address = m_busAddress](const Engine& engine) { return readAlertNews(engine, seen, address); },
        [this](const AlertNews& news) {
            m_seen = news.newest;
            if (news.bus)
                notify(*news.bus, news.alerts);
            m_pause.start(news.bus ? 5s : 0s);
        });
}

void DesktopNotifier::notify(QDBusConnection bus, const std::vector<Alert>& alerts)
{
    if (!std::exchange(m_isListening, true))
        bus.connect({}, notificationPath, notificationService, "ActionInvoked", this, SLOT(onAction(uint, QString)));
    const Alert& last = alerts.back();
    QDBusMessage call =
        QDBusMessage::createMethodCall(notificationService, notificationPath, notificationService, "Notify");
    // The body may be taken for markup; the summary never is.
    call << "Penstock" << 0U << "" << titleOf({.alerts = alerts}) << last.gist.toHtmlEscaped()
         << QStringList{"default", "Open"} << QVariantMap() << -1;
    const Place place = alerts.size() == 1 && last.job ? placeOf(*last.job) : Place{"alerts"};
    auto* reply = new QDBusPendingCallWatcher(bus.asyncCall(call), this);
    connect(reply, &QDBusPendingCallWatcher::finished, this, [this, reply, place] {
        reply->deleteLater();
        if (const QDBusPendingReply<uint> number = *reply; number.isValid())
            m_places[number.value()] = place;
        if (m_places.size() > rememberedNotifications)
            m_places.erase(m_places.begin());
    });
}

void DesktopNotifier::onAction(uint notification, const QString&)
{
    if (const auto found = m_places.find(notification); found != m_places.end()) {
        m_console.navigator.open(found->second);
        emit clicked();
    }
}

} // namespace penstock
