#include "engine/control/Worker.h"
#include "engine/system/Supervisor.h"
#include "views/alerts/DesktopNotifier.h"
#include "views/settings/Preferences.h"
#include "views/window/LinkServer.h"
#include "views/window/MainWindow.h"

#include <QApplication>
#include <QCommandLineParser>
#include <QMessageBox>

#include <csignal>

using namespace penstock;

namespace {

struct Options {
    QString workspace;
    QString url;
};

/// Needs no display, so that `--help` works anywhere. Exits for that, and for wrong usage.
Options readOptions(int argc, char** argv)
{
    const QCoreApplication application(argc, argv);
    QCommandLineParser parser;
    parser.setApplicationDescription("Runs and watches data pipelines in a window.");
    parser.addHelpOption();
    parser.addVersionOption();
    parser.addOption({"workspace",
                      "The workspace's folder. By default PENSTOCK_WORKSPACE, else penstock in the XDG data folder.",
                      "DIR", Workspace::defaultFolder()});
    parser.addPositionalArgument("link", "What to open: penstock://jobs/ID or penstock://versions/ID.", "[LINK]");
    parser.process(application);
    if (parser.positionalArguments().size() > 1)
        parser.showHelp(1);
    return {parser.value("workspace"), parser.positionalArguments().value(0)};
}

int runConsole(const Options& options)
{
    const Engine engine(options.workspace);
    if (LinkServer::handOver(engine.workspace(), options.url))
        return 0;
    const Worker worker(engine, Worker::Role::Scheduler);
    Backend backend(engine);
    Navigator navigator;
    MainWindow window({backend, navigator}, worker);
    const LinkServer links(engine.workspace(), [&](const QString& url) { window.present(url); });
    const DesktopNotifier notifier({backend, navigator});
    QObject::connect(&notifier, &DesktopNotifier::clicked, &window, [&] { window.present({}); });
    window.present(options.url);
    return QApplication::exec();
}

} // namespace

int main(int argc, char** argv)
{
    superviseIfAsked(argc, argv);
    QCoreApplication::setApplicationName("penstock-console");
    QCoreApplication::setApplicationVersion(PENSTOCK_VERSION);
    const Options options = readOptions(argc, argv);
    const QApplication application(argc, argv);
    // The engine outlives the terminal that started it. Unlike ignoring the signal, this is not passed on to commands.
    std::signal(SIGHUP, [](int) {});
    applyTheme(rememberedTheme());
    try {
        return runConsole(options);
    } catch (const Error& error) {
        const QString message =
            phrase("Penstock cannot open the workspace {}.\n\n{}\n\nTo use another, start it with --workspace DIR.",
                   options.workspace, error.message());
        fmt::print(stderr, "{}\n", message);
        QMessageBox box(QMessageBox::Critical, "Penstock", message, QMessageBox::Close);
        box.setTextFormat(Qt::PlainText);
        box.exec();
        return 3;
    }
}
