#include "engine/store/ChangeWatcher.h"

#include <QEventLoop>
#include <QFileSystemWatcher>

#include <future>

namespace penstock {

ChangeWatcher::ChangeWatcher(const Workspace& workspace, std::function<void()> onChange)
{
    std::promise<void> watching;
    const std::future<void> isWatching = watching.get_future();
    m_thread = std::jthread([file = workspace.changeFile(), onChange = std::move(onChange),
                             watching = std::move(watching)](const std::stop_token& stop) mutable {
        QEventLoop loop;
        const QFileSystemWatcher watcher({file});
        QObject::connect(&watcher, &QFileSystemWatcher::fileChanged, &watcher, onChange);
        const std::stop_callback onStop(stop, [&] { QMetaObject::invokeMethod(&loop, "quit", Qt::QueuedConnection); });
        watching.set_value();
        loop.exec();
    });
    isWatching.wait();
}

} // namespace penstock
