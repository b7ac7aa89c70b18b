#pragma once

#include "engine/control/Engine.h"

#include <QThreadPool>
#include <QTimer>

namespace penstock {

class ChangeWatcher;

/// The engine as the GUI thread sees it: threads to run use cases on, and word of changes. It outlives every model
/// and view, and waits for their Requests when it goes.
class Backend : public QObject {
    Q_OBJECT

public:
    explicit Backend(const Engine& engine);
    ~Backend() override;

    const Workspace& workspace() const { return m_engine.workspace(); }
    Time now() const { return m_engine.clock().now(); }

signals:
    /// Some process has committed. Comes at once after a quiet spell, and then only a few times a second.
    void changed();
    /// A Request that has no error handler of its own went wrong.
    void failed(const QString& message);

private:
    friend class Request;
    void noteChange();

    const Engine& m_engine;
    QTimer m_pause;
    bool m_changedDuringPause = false;
    QThreadPool m_threads;
    std::unique_ptr<ChangeWatcher> m_watcher;
};

} // namespace penstock
