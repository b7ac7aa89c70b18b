// Measures what the engine itself costs, as a client of a real `penstock serve`. Prints a name and a figure a line.

#include "engine/control/Engine.h"
#include "engine/control/Jobs.h"
#include "engine/control/QuickStart.h"
#include "engine/control/Versions.h"
#include "engine/system/Files.h"

#include <QCoreApplication>
#include <QDir>
#include <QElapsedTimer>
#include <QProcess>
#include <QTemporaryDir>

#include <thread>

using namespace penstock;
using namespace std::chrono_literals;

namespace {

constexpr int schedules = 1000;

class EngineBench {
public:
    EngineBench()
    {
        m_server.start(QCoreApplication::applicationDirPath() + "/penstock",
                       {"serve", "--workspace", m_engine.workspace().folder()});
        m_server.setReadChannel(QProcess::StandardError);
        if (!m_server.waitForReadyRead())
            qFatal("Build penstock first.");
    }

    ~EngineBench()
    {
        m_server.terminate();
        m_server.waitForFinished();
    }

    /// The median time from before the submission until the job's end is committed and seen here.
    double jobMilliseconds(int steps, int rounds)
    {
        const Version version = prepare(phrase("steps-{}", steps), steps);
        std::vector<double> times;
        for (int round = 0; round < rounds; ++round) {
            QElapsedTimer timer;
            timer.start();
            const JobDetails ended =
                Jobs(m_engine).watch(Versions(m_engine).trigger(version.id), [&](const JobDetails& job) {
                    if (isFinished(job.state))
                        times.push_back(static_cast<double>(timer.nsecsElapsed()) / 1e6);
                    return isFinished(job.state);
                });
            if (ended.state != JobState::Completed)
                qFatal("A job did not complete.");
        }
        std::ranges::sort(times);
        return times[times.size() / 2];
    }

    /// From the tick that all schedules share to the end of the last job.
    double burstSeconds()
    {
        std::vector<Version> versions;
        for (int number = 0; number < schedules; ++number)
            versions.push_back(prepare(phrase("scheduled-{}", number), 1));
        const Time tick = std::chrono::ceil<std::chrono::minutes>(m_engine.clock().now() + 15s);
        const Schedule schedule{toLocal(tick).toUTC().toString("m H * * *"), "UTC"};
        for (const Version& version : versions)
            Versions(m_engine).activate(version.id, schedule);
        const JobFilter completed{.state = JobState::Completed, .since = tick};
        while (Jobs(m_engine).count(completed) < schedules) {
            if (m_engine.clock().now() > tick + 5min)
                qFatal("Not every schedule has run.");
            std::this_thread::sleep_for(250ms);
        }
        const std::vector<Job> jobs = Jobs(m_engine).list(completed, {0, schedules});
        return std::chrono::duration<double>(*std::ranges::max(jobs, {}, &Job::ended).ended - tick).count();
    }

    /// After a job that ran SQL, since that is what takes memory.
    void reportIdleServer()
    {
        const JobId job =
            Versions(m_engine).trigger(QuickStart(m_engine).prepareExample(defaultProject(), "purchases").id);
        Jobs(m_engine).watch(job, [](const JobDetails& now) { return isFinished(now.state); });
        std::this_thread::sleep_for(2s);
        const double before = cpuSeconds();
        std::this_thread::sleep_for(30s);
        fmt::print("idle_cpu_percent {:.4f}\n", (cpuSeconds() - before) / 30 * 100);
        const QString status = readTextFile(processFolder() + "/status", "status");
        fmt::print("idle_anonymous_megabytes {:.1f}\n",
                   status.section("RssAnon:", 1).section("kB", 0, 0).toDouble() * 1024 / 1e6);
    }

private:
    Version prepare(const QString& name, int steps)
    {
        QString workflow = "name: " + name + "\nsteps:\n";
        for (int step = 0; step < steps; ++step)
            workflow += phrase("- {{name: S{}, log: hello, level: warn}}\n", step);
        makeFolder(m_folder.filePath("package"));
        writeFile(m_folder.filePath("package/pipeline.yaml"), workflow.toUtf8());
        return QuickStart(m_engine).prepare(defaultProject(), {m_folder.filePath("package")});
    }

    QString processFolder() const { return phrase("/proc/{}", m_server.processId()); }

    double cpuSeconds() const
    {
        clockid_t clock = 0;
        timespec used{};
        ::clock_getcpuclockid(static_cast<pid_t>(m_server.processId()), &clock);
        ::clock_gettime(clock, &used);
        return static_cast<double>(used.tv_sec) + static_cast<double>(used.tv_nsec) / 1e9;
    }

    QTemporaryDir m_folder;
    Engine m_engine{m_folder.filePath("workspace")};
    QProcess m_server;
};

} // namespace

int main(int argc, char** argv)
{
    const QCoreApplication application(argc, argv);
    EngineBench bench;
    fmt::print("one_step_job_ms {:.2f}\n", bench.jobMilliseconds(1, 201));
    fmt::print("thousand_step_job_ms {:.2f}\n", bench.jobMilliseconds(1000, 11));
    fmt::print("thousand_schedules_s {:.2f}\n", bench.burstSeconds());
    bench.reportIdleServer();
}
