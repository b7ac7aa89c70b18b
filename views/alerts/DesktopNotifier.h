#pragma once

#include "engine/core/Alert.h"
#include "views/window/ConsolePage.h"

class QDBusConnection;

namespace penstock {

/// Tells the desktop of each new alert that is neither muted nor a test; those that come in a burst share one
/// notification. A click on it leads to the job, or to the Alerts page.
class DesktopNotifier : public QObject {
    Q_OBJECT

public:
    /// Without a `busAddress`, it uses the session's D-Bus.
    explicit DesktopNotifier(Console console, const QString& busAddress = {});

signals:
    void clicked();

private slots:
    void onAction(uint notification, const QString& action);

private:
    void look();
    void notify(QDBusConnection bus, const std::vector<Alert>& alerts);

    Console m_console;
    QString m_busAddress;
    std::optional<qint64> m_seen; ///< The number of the newest alert that was dealt with.
    bool m_isBehind = true;
    bool m_isListening = false;
    std::map<uint, Place> m_places; ///< By the desktop's number for each recent notification.
    QTimer m_pause;
    Request m_request;
};

} // namespace penstock
