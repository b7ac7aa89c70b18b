#include "engine/store/ChangeWatcher.h"

#include <QFileSystemWatcher>

namespace penstock {

ChangeWatcher::ChangeWatcher(const Workspace& workspace, std::function<void()> onChange)
{
    auto* watcher = new QFileSystemWatcher({workspace.changeFile()});
    watcher->moveToThread(&m_thread);
    QObject::connect(watcher, &QFileSystemWatcher::fileChanged, watcher, std::move(onChange));
    QObject::connect(&m_thread, &QThread::finished, watcher, &QObject::deleteLater);
    m_thread.start();
}

ChangeWatcher::~ChangeWatcher()
{
    m_thread.quit();
    m_thread.wait();
}

} // namespace penstock
