// Measures a big job log in the view that the console shows it with. Exits 1 if a figure misses its target.

#include "engine/logging/JobLog.h"
#include "views/logs/LogView.h"
#include "views/theme/Theme.h"

#include <QApplication>
#include <QEventLoop>
#include <QFileInfo>
#include <QProcess>
#include <QScrollBar>
#include <QTemporaryDir>

#include <sys/resource.h>

using namespace penstock;

namespace {

template <typename Action>
double secondsOf(Action action)
{
    const auto start = std::chrono::steady_clock::now();
    action();
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

template <typename Action>
double medianSecondsOf(Action action)
{
    std::array<double, 5> runs{};
    std::ranges::generate(runs, [&] { return secondsOf(action); });
    std::ranges::sort(runs);
    return runs[runs.size() / 2];
}

bool report(const QString& what, double figure, double target, const char* unit)
{
    fmt::print("{:<74} {:>8.3f} {:<3} (target {}){}\n", what, figure, unit, target, figure <= target ? "" : " MISSED");
    return figure <= target;
}

void writeLog(const QString& file, qint64 bytes)
{
    JobLog log(file, {LogLevel::Debug, {}});
    Logger& parser = log.logger("purchases.Parser");
    Logger& totals = log.logger("purchases.ByCustomer");
    for (qint64 line = 0; line % 1000 != 0 || QFileInfo(file).size() + 200'000 < bytes; ++line) {
        if (line % 100'000 == 99'999)
            parser.log(LogLevel::Warn, "Connection timed out while reading part {}", line);
        else if (line % 3 == 0)
            totals.log(LogLevel::Info, "Merged {} rows into partition {}", line * 31 % 9973, line % 365);
        else
            parser.log(LogLevel::Debug, "Record {}: customer{} bought {} apples", line, line * 7919 % 100'003,
                       line % 9);
    }
}

void showUntil(LogModel& model, const JobId& job, const LogFilter& filter, const std::function<bool()>& isDone)
{
    QEventLoop loop;
    QObject::connect(&model, &LogModel::failed, &loop, [](const QString& why) { qFatal("%s", qPrintable(why)); });
    model.show(job, filter);
    QObject::connect(&model, &LogModel::countingProgressed, &loop, [&] {
        if (isDone())
            loop.quit();
    });
    loop.exec();
}

bool measureSearch(LogModel& model, const JobId& job, const QString& file, const QString& text)
{
    int byGrep = 0;
    const double theirs = medianSecondsOf([&] {
        QProcess grep;
        grep.start("grep", {"-c", "-F", text, file});
        grep.waitForFinished(-1);
        byGrep = grep.readAll().trimmed().toInt();
    });
    const double ours =
        medianSecondsOf([&] { showUntil(model, job, {.text = text}, [&] { return model.isComplete(); }); });
    if (model.rowCount() != byGrep)
        qFatal("Found %d lines, but grep found %d.", model.rowCount(), byGrep);
    return report(phrase("Search \"{}\", {}: {:.3f} s, grep {:.3f} s", text, counted(byGrep, "line"), ours, theirs),
                  ours / theirs, 2, "x");
}

/// To far more places than the model keeps the text of.
void scrollThrough(LogView& view, LogModel& model)
{
    constexpr int places = 500;
    for (int place = 0; place < places; ++place) {
        const int row = model.rowCount() / places * place;
        view.verticalScrollBar()->setValue(row);
        model.fetch(row, row);
        while (!model.line(row))
            QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
    }
}

bool measureLineBelowLevel(Logger& logger, const QString& from)
{
    constexpr int lines = 100'000'000;
    const std::clock_t start = std::clock();
    const double seconds = secondsOf([&] {
        for (int line = 0; line < lines; ++line)
            logger.log(LogLevel::Debug, "Record {} of {}", line, from);
    });
    const double processorSeconds = static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
    return report(phrase("A line below its level, from {} ({:.1f} ns of CPU)", from, processorSeconds * 1e9 / lines),
                  seconds * 1e9 / lines, 10, "ns");
}

} // namespace

int main(int argc, char** argv)
{
    qputenv("QT_QPA_PLATFORM", "offscreen");
    const QApplication application(argc, argv);
    applyTheme(ThemeName::Light);
    const qint64 bytes = QCoreApplication::arguments().value(1, "1000").toLongLong() * 1'000'000;
    if (bytes <= 0 || bytes > LogLimits().beginningBytes) {
        fmt::print(stderr, "Usage: bench_logs [MEGABYTES]   (from 1 to 1073; 1000 by default)\n");
        return 2;
    }
    const QTemporaryDir folder;
    const Engine engine(folder.path());
    const auto job = JobId::generate();
    const QString file = engine.workspace().logFile(job);
    fmt::print("Wrote {} MB in {:.1f} s\n", bytes / 1'000'000, secondsOf([&] { writeLog(file, bytes); }));

    Backend backend(engine);
    LogModel model(backend);
    LogView view(model);
    view.resize(1200, 800);
    view.show();
    const auto paintEnd = [&] {
        showUntil(model, job, {}, [&] { return model.line(model.rowCount() - 1).has_value(); });
        view.grab();
    };
    bool met = report("The end is painted", secondsOf(paintEnd), 0.3, "s");
    const double counting = secondsOf([&] { showUntil(model, job, {}, [&] { return model.isComplete(); }); });
    fmt::print("Counted {} in {:.3f} s\n", counted(model.rowCount(), "line"), counting);
    for (const char* text : {"timed out", "customer4711 ", "XYZZY", "bought"})
        met &= measureSearch(model, job, file, text);

    showUntil(model, job, {}, [&] { return model.isComplete(); });
    scrollThrough(view, model);
    rusage usage{};
    ::getrusage(RUSAGE_SELF, &usage);
    met &= report("Peak memory of the whole process, after scrolling through the log",
                  static_cast<double>(usage.ru_maxrss) * 1024 / 1e6, 150, "MB");

    JobLog log(file, {});
    Logger& logger = log.logger("purchases.Parser");
    met &= measureLineBelowLevel(logger, "its step's thread");
    std::thread([&] { met &= measureLineBelowLevel(logger, "another thread"); }).join();
    return met ? 0 : 1;
}
