#include "engine/workflow/RunWorkflow.h"

#include "engine/definition/StepKind.h"
#include "engine/logging/EngineLoggers.h"
#include "engine/system/TimeLimit.h"
#include "engine/workflow/MeasureStep.h"

#include <QElapsedTimer>
#include <QHash>
#include <QRegularExpression>

#include <mutex>
#include <thread>

namespace penstock {
namespace {

QString countersText(const Counters& counters, const QString& prefix = {})
{
    QString text;
    for (const auto& [name, value] : counters)
        text += phrase(" {}{} is {}.", prefix, name, grouped(value));
    return text;
}

QString timeoutText(const char* subject, const AttemptRules& rules)
{
    return phrase("The {} was stopped at its timeout of {}.", subject, durationText(rules.timeout.value()));
}

/// Walks the tree once. A failure or a cancel stops the whole job, and the walk goes on only to mark steps skipped.
class WorkflowRunner {
public:
    WorkflowRunner(const WorkflowRun& run, const std::stop_token& cancel)
        : m_run(run)
        , m_log(run.log.logger(loggers::workflow))
        , m_limit(cancel, run.workflow.attempts.timeout)
    {
    }

    WorkflowResult run()
    {
        const std::stop_callback onCancel(m_limit.token(), [this] { m_stop.request_stop(); });
        for (const auto& [name, value] : m_run.parameters)
            m_log.log(LogLevel::Debug, "${} is {}.", name, value.text.value_or("NULL"));
        runBlock(m_run.workflow.steps);
        if (!m_error && m_limit.hasExpired())
            guarded({}, m_log, [&] { throw Failed(timeoutText("job", m_run.workflow.attempts)); });
        if (m_error)
            return {JobState::Failed, m_error};
        return {m_stop.stop_requested() ? JobState::Canceled : JobState::Completed};
    }

private:
    void runBlock(const Block& block)
    {
        for (const Node& node : block)
            std::visit([this](const auto& part) { runNode(part); }, node);
    }

    void runNode(const Step& step)
    {
        if (m_stop.stop_requested()) {
            skip(step);
            return;
        }
        QElapsedTimer timer;
        timer.start();
        Logger& log = m_run.log.logger(m_run.workflow.name + '.' + step.name);
        std::unique_ptr<TableSession> tables;
        Counters counters;
        const StepState state = guarded(step.name, log, [&] { counters = attemptAll(step, log, tables); });
        m_log.log(LogLevel::Info, "Step {} {} after {}.{}", step.name,
                  state == StepState::Canceled ? "was canceled" : word(state), durationText(Duration(timer.elapsed())),
                  countersText(counters));
        if (!counters.empty()) {
            const std::scoped_lock lock(m_mutex);
            m_counters.insert(step.name.toCaseFolded(), {step.name, counters});
        }
        report(step, state, counters);
    }

    /// Tries the step as often as it may. `tables` outlives this, since the listener looks at it until the step ends.
    Counters attemptAll(const Step& step, Logger& log, std::unique_ptr<TableSession>& tables)
    {
        const AttemptRules& rules = step.attempts;
        for (int number = 1;; ++number) {
            try {
                return attempt(step, log, tables);
            } catch (const Error& error) {
                if (number > rules.retries || m_stop.stop_requested())
                    throw;
                log.log(LogLevel::Warn, "Attempt {} of {} failed, and the next starts in {}. {}", number,
                        rules.retries + 1, durationText(rules.retryDelay), error.message());
            }
            Wakeup().wait(m_stop.get_token(), rules.retryDelay);
        }
    }

    /// All that has to succeed for a step to complete.
    Counters attempt(const Step& step, Logger& log, std::unique_ptr<TableSession>& tables)
    {
        const TimeLimit limit(m_stop.get_token(), step.attempts.timeout);
        const auto tablesBefore = std::exchange(tables, m_run.tables.open(limit.token(), log));
        StepContext context{m_run, step, *tables, log, limit.token()};
        try {
            if (const auto finished = m_run.finishedSteps.find(step.name); finished != m_run.finishedSteps.end()) {
                m_log.log(LogLevel::Info, "Step {} is taken over from the job that failed.", step.name);
                context.counters = finished->second;
            } else {
                m_log.log(LogLevel::Debug, "Step {} started.", step.name);
                m_run.listener.stepStarted(step.name, [session = tables.get()] { return session->percentDone(); });
                if (context.stop.stop_requested())
                    throw Canceled();
                step.action->run(context);
            }
            measureStep(context);
            if (step.output)
                tables->stageOutput(step.name, *step.output);
        } catch (const Canceled&) {
            if (limit.hasExpired())
                throw Failed(timeoutText("step", step.attempts));
            if (m_limit.hasExpired())
                throw Failed(timeoutText("job", m_run.workflow.attempts));
            throw;
        }
        return std::move(context.counters);
    }

    void runNode(const Condition& condition)
    {
        bool holds = true;
        if (!m_stop.stop_requested())
            guarded({}, m_log, [&] { holds = evaluate(condition.test); });
        for (const Step* step : allSteps(holds ? condition.otherwise : condition.then))
            skip(*step);
        runBlock(holds ? condition.then : condition.otherwise);
    }

    bool evaluate(const SqlText& test)
    {
        const std::map<QString, Counters> counters = countersNamedIn(test.text);
        QString values;
        for (const auto& [step, ofStep] : counters)
            values += countersText(ofStep, step + '.');
        const QString condition = test.text.simplified();
        std::optional<bool> holds;
        try {
            holds = m_run.tables.open(m_stop.get_token(), m_log)->evaluate(test.text, counters);
        } catch (const Canceled&) {
            throw;
        } catch (const Error& error) {
            throw Failed(test.where, phrase("The condition \"{}\" failed. {}", condition, error.message()));
        }
        if (!holds) {
            throw Failed(test.where,
                         phrase("The condition \"{}\" is NULL, which is neither true nor false. Use coalesce to say "
                                "which it means.",
                                condition));
        }
        m_log.log(LogLevel::Info, "The condition \"{}\" on line {} is {}.{}", condition, test.where.line, *holds,
                  values);
        return *holds;
    }

    /// May give more than the condition reads, but keeps its cost apart from the number of steps.
    std::map<QString, Counters> countersNamedIn(const QString& sql)
    {
        static const QRegularExpression quotable(R"([\p{L}\p{M}\p{N}_-]+)");
        std::map<QString, Counters> named;
        const std::scoped_lock lock(m_mutex);
        for (const QRegularExpressionMatch& match : quotable.globalMatch(sql)) {
            const QString token = match.captured().toCaseFolded();
            for (const QString& name : token.split('-') + QStringList(token)) {
                if (m_counters.contains(name))
                    named.insert(m_counters.value(name));
            }
        }
        return named;
    }

    void runNode(const Fork& fork)
    {
        std::vector<std::jthread> threads;
        for (const Block& branch : fork.branches) {
            const auto startThread = [&] { threads.emplace_back([this, &branch] { runBlock(branch); }); };
            const bool staysHere = &branch == &fork.branches.back() || m_stop.stop_requested();
            if (staysHere || guarded({}, m_log, startThread) != StepState::Completed)
                runBlock(branch);
        }
    }

    void skip(const Step& step)
    {
        m_log.log(LogLevel::Debug, "Step {} is skipped.", step.name);
        report(step, StepState::Skipped, {});
    }

    void report(const Step& step, StepState state, const Counters& counters)
    {
        guarded(step.name, m_log, [&] { m_run.listener.stepEnded(step.name, state, counters); });
    }

    /// Runs `work`, and says how it ended. Whatever it throws stops the job.
    template <typename Work>
    StepState guarded(const QString& step, Logger& log, Work work)
    {
        try {
            work();
            return StepState::Completed;
        } catch (const Canceled&) {
            m_stop.request_stop();
            return StepState::Canceled;
        } catch (const std::exception& error) {
            const QString message = m_run.log.masked(QString::fromUtf8(error.what()));
            log.log(LogLevel::Error, "{}", message);
            // Only the first failure is the job's, and none that follows a cancel.
            const bool stopsTheJob = m_stop.request_stop();
            const std::scoped_lock lock(m_mutex);
            if (stopsTheJob || (m_limit.hasExpired() && !m_error))
                m_error = {step, message};
            return StepState::Failed;
        }
    }

    const WorkflowRun& m_run;
    Logger& m_log;
    const TimeLimit m_limit;
    std::stop_source m_stop;
    std::optional<JobError> m_error;
    std::mutex m_mutex;
    QHash<QString, std::pair<QString, Counters>> m_counters; ///< By the step's name, case-folded.
};

} // namespace

WorkflowResult runWorkflow(const WorkflowRun& run, std::stop_token stop)
{
    return WorkflowRunner(run, stop).run();
}

} // namespace penstock
