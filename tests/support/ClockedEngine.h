#pragma once

#include "engine/control/Triggers.h"
#include "engine/control/Worker.h"
#include "tests/support/SetClock.h"
#include "tests/support/TestEngine.h"

namespace penstock::test {

/// An engine on a clock that the test sets, where the test also says when schedules fire and when jobs run.
/// It starts on 4 January 2027 at 00:10 UTC.
class ClockedEngine : private std::shared_ptr<SetClock>, public TestEngine {
public:
    ClockedEngine();

    /// Sets the clock to a time of that day, such as "03:00", or to a whole ISO 8601 time.
    void setTime(const QString& time);
    void pass(Duration time) { get()->advance(time); }
    /// Sets the clock, and then submits what is due.
    void fireAt(const QString& time);
    void fire() { m_triggers.fire(); }
    /// Fires, and runs jobs to their end, until nothing more is due.
    void runDue();

    /// A step that runs until `openGate`.
    QByteArray gateStep() const;
    /// Starts the job that is next, and returns once it is in `gateStep`.
    JobId runUpToGate();
    /// Lets the job through, and waits for its end.
    JobDetails openGate(const JobId& job);

    /// The jobs, oldest first, like "01:00 v1 completed, 02:00 v1 submitted".
    QString history();
    /// The skipped ticks, oldest first, like "01:00-03:00 x3 missed".
    QString skipped(const Version& version);
    VersionState stateOf(const Version& version);

private:
    std::optional<JobId> nextWaiting();

    Triggers m_triggers;
    Worker m_worker;
};

} // namespace penstock::test
