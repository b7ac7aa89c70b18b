#pragma once

#include "views/window/ConsolePage.h"

class QStackedWidget;

namespace penstock {

class Sidebar;
class Worker;

/// The console's window: the sidebar, and the page that the navigator is at.
class MainWindow : public QWidget {
public:
    MainWindow(Console console, const Worker& worker);

    /// Brings the window to the front, at the place that `url` names if there is one.
    void present(const QString& url);

protected:
    void closeEvent(QCloseEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;

private:
    void showPlace();
    void refresh();
    void watchEngine();

    Console m_console;
    const Worker& m_worker;
    Sidebar* m_sidebar;
    Banner* m_problem;
    QStackedWidget* m_stack;
    std::map<QString, ConsolePage*> m_pages; ///< Each is made when it is first opened.
    QTimer m_tick;
    Request m_engineStatus;
    bool m_mayCancelJobs = false;
};

} // namespace penstock
