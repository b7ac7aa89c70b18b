#include "models/Backend.h"

#include "engine/store/ChangeWatcher.h"

using namespace std::chrono_literals;

namespace penstock {

Backend::Backend(const Engine& engine)
    : m_engine(engine)
{
    // Threads mostly wait here, and a user's long query must not hold up the pages.
    m_threads.setMaxThreadCount(8);
    m_pause.setSingleShot(true);
    m_pause.setInterval(200ms);
    connect(&m_pause, &QTimer::timeout, this, [this] {
        if (std::exchange(m_changedDuringPause, false))
            noteChange();
    });
    m_watcher = std::make_unique<ChangeWatcher>(
        workspace(), [this] { QMetaObject::invokeMethod(this, &Backend::noteChange, Qt::QueuedConnection); });
}

Backend::~Backend() = default;

void Backend::noteChange()
{
    if (m_pause.isActive()) {
        m_changedDuringPause = true;
        return;
    }
    m_pause.start();
    emit changed();
}

} // namespace penstock
