#include "views/window/MainWindow.h"

#include "engine/control/Jobs.h"
#include "engine/control/Schedules.h"
#include "engine/control/Worker.h"
#include "views/forms/FormDialog.h"
#include "views/window/Sidebar.h"

#include <QApplication>
#include <QCloseEvent>
#include <QShortcut>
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
    connect(new QShortcut(QKeySequence("Ctrl+Q"), this), &QShortcut::activated, this, &QWidget::close);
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
            return EngineStatus{Worker::schedulerExists(engine), Jobs(engine).count({.state = JobState::Running}),
                                Jobs(engine).count({.state = JobState::Submitted}), Schedules(engine).countActive()};
        },
        std::bind_front(&MainWindow::showStatus, this));
}

void MainWindow::showStatus(const EngineStatus& status)
{
    m_status = status;
    QStringList lines;
    if (status.running > 0)
        lines << counted(status.running, "job") + " running";
    if (status.schedules > 0)
        lines << counted(status.schedules, "schedule") + " active";
    lines << (m_worker.isScheduler()    ? "● Engine running here"
                  : status.hasScheduler ? "● Engine in another process"
                                        : "○ Engine starting");
    m_sidebar->setStatus(lines.join('\n'));
    // Durations, "12 min ago" and "in 3 min" move on with no change to the workspace.
    m_tick.start(status.running > 0 || !status.hasScheduler ? 1s : 30s);
}

QStringList MainWindow::costOfClosing() const
{
    QStringList costs;
    if (const int running = m_worker.runningJobs(); running > 0)
        costs << counted(running, "running job") + " will be stopped and publish nothing.";
    if (m_worker.isScheduler() && m_status.waiting > 0)
        costs << counted(m_status.waiting, "waiting job") + " will not start until an engine runs.";
    if (m_worker.isScheduler() && m_status.schedules > 0)
        costs << counted(m_status.schedules, "schedule") + " will not fire until an engine runs.";
    return costs;
}

void MainWindow::closeEvent(QCloseEvent* event)
{
    const QStringList costs = costOfClosing();
    if (costs.isEmpty() || m_mayStopEngine)
        return event->accept();
    event->ignore();
    if (QApplication::activeModalWidget())
        return;
    auto* dialog = new FormDialog(m_console, this, "confirmClose", "Close Penstock?", "Keep running in the background");
    dialog->addNote("If the engine stops with this window:\n• " + costs.join("\n• "));
    dialog->addNote("In the background it goes on until you log out. Start Penstock again to get this window back.");
    const auto stop = [this, dialog] {
        m_mayStopEngine = true;
        dialog->accept();
        close();
    };
    dialog->addButton(makeButton("Stop and close", "stopEngine", dialog, stop, ButtonRole::Danger));
    dialog->onSubmit([this, dialog] {
        dialog->accept();
        hide();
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
