#pragma once

#include "views/window/ConsolePage.h"

class QStackedWidget;

namespace penstock {

class Sidebar;
class Worker;

/// The console's window: the sidebar, and the page that the navigator is at. When the engine is to go on in the
/// background, the window is only hidden, and `present` brings it back.
class MainWindow : public QWidget {
public:
    MainWindow(Console console, const Worker& worker);

    /// Brings the window to the front, at the place that `url` names if there is one.
    void present(const QString& url);

protected:
    void closeEvent(QCloseEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;

private:
    struct EngineStatus {
        bool hasScheduler = false;
        qint64 running = 0;
        qint64 waiting = 0;
        qint64 schedules = 0;
    };

    void showPlace();
    void refresh();
    void watchEngine();
    void showStatus(const EngineStatus& status);
    /// What would stop with this process, a sentence each.
    QStringList costOfClosing() const;

    Console m_console;
    const Worker& m_worker;
    Sidebar* m_sidebar;
    Banner* m_problem;
    QStackedWidget* m_stack;
    std::map<QString, ConsolePage*> m_pages; ///< Each is made when it is first opened.
    QTimer m_tick;
    Request m_engineStatus;
    EngineStatus m_status;
    bool m_mayStopEngine = false;
};

} // namespace penstock
