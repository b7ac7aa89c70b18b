#include "engine/store/ChangeWatcher.h"

#include <QFileSystemWatcher>

namespace penstock {

ChangeWatcher::ChangeWatcher(const Workspace& workspace, std::function<void()> onChange)
{
    // The watcher is made on its own thread, since the caller's may have no event dispatcher.
    auto* owner = new QObject;
    owner->moveToThread(&m_thread);
    QObject::connect(&m_thread, &QThread::finished, owner, &QObject::deleteLater);
    m_thread.start();
    const auto watch = [&] {
        const auto* watcher = new QFileSystemWatcher({workspace.changeFile()}, owner);
        QObject::connect(watcher, &QFileSystemWatcher::fileChanged, watcher, std::move(onChange));
    };
    QMetaObject::invokeMethod(owner, watch, Qt::BlockingQueuedConnection);
}

ChangeWatcher::~ChangeWatcher()
{
    m_thread.quit();
    m_thread.wait();
}

} // namespace penstock
