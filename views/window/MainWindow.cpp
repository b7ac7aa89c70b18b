#include "views/window/MainWindow.h"

#include "engine/control/Jobs.h"
#include "engine/control/Worker.h"
#include "views/forms/FormDialog.h"
#include "views/window/Sidebar.h"

#include <QApplication>
#include <QCloseEvent>
#include <QStackedWidget>

using namespace std::chrono_literals;

namespace penstock {

MainWindow::MainWindow(Console console, const Worker& worker)
    : m_console(console)
    , m_worker(worker)
    , m_sidebar(new Sidebar(console))
    , m_problem(new Banner("problem"))
    , m_stack(new QStackedWidget)
    , m_engineStatus(console.backend)
{
    setObjectName("window");
    setWindowTitle("Penstock");
    setWindowIcon(QIcon(":/icons/penstock.svg"));
    setMinimumSize(1100, 700);
    resize(1360, 850);

    m_problem->addAction(makeButton("Dismiss", "dismissProblem", this, [this] { m_problem->tell({}); }));
    QVBoxLayout* content = column();
    content->setContentsMargins(22, 18, 22, 18);
    content->addWidget(m_problem);
    content->addWidget(m_stack, 1);
    QHBoxLayout* layout = row({m_sidebar}, 0);
    layout->addLayout(content, 1);
    setLayout(layout);

    connect(&console.backend, &Backend::failed, this, [this](const QString& message) { m_problem->tell(message); });
    connect(&console.navigator, &Navigator::moved, this, &MainWindow::showPlace);
    m_tick.setSingleShot(true);
    connect(&m_tick, &QTimer::timeout, this, [this] {
        if (isVisible() && !isMinimized())
            refresh();
    });
    keepLive(this, console.backend, [this] { refresh(); });
    watchEngine();
    showPlace();
}

void MainWindow::present(const QString& url)
{
    setWindowState(windowState() & ~Qt::WindowMinimized);
    show();
    raise();
    activateWindow();
    try {
        if (!url.isEmpty())
            m_console.navigator.open(Place::fromUrl(url));
    } catch (const Invalid& error) {
        m_problem->tell(error.message());
    }
}

void MainWindow::showPlace()
{
    const Place place = m_console.navigator.place();
    ConsolePage*& page = m_pages[place.page];
    if (!page) {
        const auto entry = std::ranges::find(allPages(), place.page, &PageEntry::name);
        page = named(entry->make(m_console), place.page + "Page", entry->section);
        m_stack->addWidget(page);
    }
    m_problem->tell({});
    if (m_stack->currentWidget() != page) {
        // Else the stack hands the focus to the page's first button, which the next Space would press.
        setFocus();
        m_stack->setCurrentWidget(page);
    }
    page->setFocus();
    page->open(place.id);
}

void MainWindow::refresh()
{
    m_engineStatus.repeat();
    m_pages.at(m_console.navigator.place().page)->refresh();
}

void MainWindow::watchEngine()
{
    m_engineStatus.run(
        [](const Engine& engine) {
            return std::pair(Worker::schedulerExists(engine), Jobs(engine).count({.state = JobState::Running}));
        },
        [this](const std::pair<bool, qint64>& status) {
            const auto [hasScheduler, running] = status;
            QString text = m_worker.isScheduler() ? "Engine running here"
                : hasScheduler                    ? "Engine in another process"
                                                  : "Engine starting";
            text.prepend(hasScheduler ? "● " : "○ ");
            if (running > 0)
                text.prepend(counted(running, "job") + " running\n");
            m_sidebar->setStatus(text);
            // Durations and "12 min ago" grow with no change to the workspace.
            m_tick.start(running > 0 || !hasScheduler ? 1s : 60s);
        });
}

void MainWindow::closeEvent(QCloseEvent* event)
{
    const int running = m_worker.runningJobs();
    if (running == 0 || m_mayCancelJobs)
        return event->accept();
    event->ignore();
    if (QApplication::activeModalWidget())
        return;
    auto* dialog =
        new FormDialog(m_console, this, "confirmClose", "Close Penstock?", "Cancel jobs and close", ButtonRole::Danger);
    dialog->setDismissText("Keep running");
    dialog->addNote(phrase("This window is running {}. If you close it, {} will be canceled and publish nothing.",
                           counted(running, "job"), running == 1 ? "that job" : "they"));
    dialog->onSubmit([this, dialog] {
        m_mayCancelJobs = true;
        dialog->accept();
        close();
    });
    dialog->open();
}

void MainWindow::mousePressEvent(QMouseEvent* event)
{
    if (event->button() == Qt::BackButton)
        m_console.navigator.back();
    else if (event->button() == Qt::ForwardButton)
        m_console.navigator.forward();
}

} // namespace penstock
