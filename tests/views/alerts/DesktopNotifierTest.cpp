#include "views/alerts/DesktopNotifier.h"

#include "engine/control/Alerts.h"
#include "tests/support/AlertReceiver.h"
#include "tests/views/TestConsole.h"

#include <QScopeGuard>
#include <QtDBus/QDBusConnection>

using namespace penstock;
using namespace penstock::test;

/// The desktop's side of notifications.
class NotificationService : public QObject {
    Q_OBJECT
    Q_CLASSINFO("D-Bus Interface", "org.freedesktop.Notifications")

public:
    QStringList shown;

public slots:
    uint Notify(const QString&, uint, const QString&, const QString& summary, const QString& body, const QStringList&,
                const QVariantMap&, int)
    {
        shown << summary + " | " + body;
        return static_cast<uint>(shown.size());
    }

signals:
    void ActionInvoked(uint notification, const QString& action);
};

/// Notifications, over a D-Bus of the test's own.
class DesktopNotifierTest : public QObject {
    Q_OBJECT

private slots:
    void newAlertsReachTheDesktopAndLeadToTheirJob()
    {
        TestConsole console;
        const QString address = "unix:path=" + console.files.filePath("bus");
        QProcess daemon;
        daemon.start("dbus-daemon", {"--session", "--nofork", "--print-address", "--address", address});
        const auto stopDaemon = qScopeGuard([&] {
            daemon.kill();
            daemon.waitForFinished();
        });
        QVERIFY(daemon.waitForReadyRead());
        NotificationService desktop;
        QDBusConnection bus = QDBusConnection::connectToBus(address, "desktop");
        QVERIFY(bus.registerObject("/org/freedesktop/Notifications", &desktop, QDBusConnection::ExportAllContents));
        QVERIFY(bus.registerService("org.freedesktop.Notifications"));

        const auto failing = [&](const QByteArray& name) {
            return console.prepare("name: " + name + "\nsteps:\n  - {name: Check, fail: Too <b>few</b> rows}\n");
        };
        console.run(failing("earlier"));
        const DesktopNotifier notifier({console.backend, console.navigator}, address);
        const Version quiet = failing("quiet");
        Alerts(console).mute(quiet.pipeline, std::chrono::hours(1));
        console.run(quiet);
        const JobDetails job = console.run(failing("nightly"));
        AWAIT_EQUAL(desktop.shown, QStringList{"nightly failed | Check: Too &lt;b&gt;few&lt;/b&gt; rows"});

        console.run(failing("nightly"));
        console.run(failing("nightly"));
        AWAIT_EQUAL(desktop.shown.value(1).section(" | ", 0, 0), "2 alerts: nightly failed (2 times)");
        emit desktop.ActionInvoked(1, "default");
        AWAIT_EQUAL(console.navigator.place(), placeOf(job.id));
    }
};

PENSTOCK_TEST(DesktopNotifierTest)
#include "DesktopNotifierTest.moc"
