#include "engine/alerts/Rules.h"

#include "engine/alerts/AlertText.h"
#include "engine/alerts/Outbox.h"
#include "engine/core/Measurement.h"
#include "engine/store/JobHistory.h"
#include "engine/store/RuleRepository.h"

#include <QRegularExpression>

#include <charconv>

using namespace std::chrono_literals;

namespace penstock {
namespace {

using Verdict = RuleFinding::Verdict;

/// Wide enough for every 64-bit counter.
std::optional<long double> metricNumber(const QString& text)
{
    const std::string digits = text.toStdString();
    long double number = 0;
    const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), number);
    return error == std::errc() && end == digits.data() + digits.size() ? std::optional(number) : std::nullopt;
}

struct MetricBound {
    explicit MetricBound(const QString& text)
    {
        static const QRegularExpression shape(
            R"(\A\s*([^<>=!]*[^<>=!\s])\s*(<=|>=|!=|<>|==?|<|>)\s*(-?[\d.]\S*)\s*\z)");
        const auto match = shape.match(text);
        const auto number = metricNumber(match.captured(3));
        if (!number) {
            throw Invalid(phrase("\"{}\" is not a bound. Write a metric, then <, <=, >, >=, = or !=, then a plain "
                                 "number: revenue < 1200.5",
                                 text));
        }
        metric = match.captured(1);
        comparison = match.captured(2).replace("!=", "<>");
        bound = *number;
    }

    bool holdsFor(long double value) const
    {
        return comparison.contains(value < bound ? '<' : value > bound ? '>' : '=');
    }

    QString metric;
    QString comparison;
    long double bound = 0;
};

RuleFinding metricFinding(const AlertRule& rule, const JobDetails& job)
{
    const MetricBound bound(rule.condition.expression);
    QStringList names;
    for (const auto& [metric, digits] : measurementsOf(job)) {
        if (metric.name != bound.metric) {
            names << metric.name;
        } else if (const auto value = metricNumber(digits)) {
            return {bound.holdsFor(*value) ? Verdict::Holds : Verdict::Clear,
                    phrase("{} is {}.", metric.name, measurementText(metric.unit, digits)), job.id};
        }
    }
    return {Verdict::Unknown,
            phrase("The last job has no number for the metric {}.{}", bound.metric, didYouMean(bound.metric, names)),
            job.id};
}

std::optional<RuleFinding> findingAtEnd(const AlertRule& rule, const JobDetails& job)
{
    const bool completed = job.state == JobState::Completed;
    if (rule.condition.kind == RuleKind::NoSuccess && completed)
        return RuleFinding{Verdict::Clear, "A job has completed.", job.id};
    if (rule.condition.kind == RuleKind::Metric && completed)
        return metricFinding(rule, job);
    if (rule.condition.kind == RuleKind::RunsLonger && job.started) {
        return RuleFinding{
            Verdict::Clear,
            phrase("The job ended as {} after {}.", word(job.state), durationText(job.ended.value() - *job.started)),
            job.id};
    }
    return std::nullopt;
}

} // namespace

void checkCondition(const RuleCondition& condition)
{
    if (condition.kind == RuleKind::Metric)
        MetricBound{condition.expression};
    else if (condition.duration < 1s)
        throw Invalid("A rule's time is at least 1s.");
    if (condition.kind == RuleKind::Query && condition.expression.trimmed().isEmpty())
        throw Invalid("The query is empty.");
}

bool isNews(const AlertRule& rule, const RuleFinding& finding)
{
    if (finding.verdict == Verdict::Unknown)
        return rule.problem.isEmpty();
    return !rule.problem.isEmpty() || rule.firingSince.has_value() != (finding.verdict == Verdict::Holds);
}

void applyFinding(Transaction& transaction, AlertRule rule, const RuleFinding& finding, Time now)
{
    if (isNews(rule, finding)) {
        const QString text = maskOfAll(SecretStore(transaction.workspace())).apply(finding.text);
        AlertKind kind = AlertKind::Unchecked;
        if (finding.verdict != Verdict::Unknown) {
            kind = finding.verdict == Verdict::Holds ? AlertKind::Fired : AlertKind::Cleared;
            rule.firingSince = kind == AlertKind::Fired ? std::optional(rule.firingSince.value_or(now)) : std::nullopt;
        }
        rule.problem = kind == AlertKind::Unchecked ? oneLine(text) : QString();
        Outbox(transaction).post(ruleAlert(rule, kind, text, finding.job, now), rule.channel);
    }
    RuleRepository(transaction).saveState(rule);
}

std::optional<std::pair<Time, RuleFinding>> nextFiring(Transaction& transaction, const AlertRule& rule)
{
    if (rule.firingSince)
        return std::nullopt;
    const Duration limit = rule.condition.duration;
    if (rule.condition.kind == RuleKind::NoSuccess) {
        return {{rule.lastSuccess.value_or(rule.created) + limit,
                 {Verdict::Holds, phrase("No job has completed for {}.", shortDurationText(limit))}}};
    }
    if (rule.condition.kind == RuleKind::RunsLonger) {
        for (const Job& job : JobHistory(transaction).list({.state = JobState::Running}, {0, -1})) {
            if (job.pipeline == rule.pipeline) {
                return {
                    {job.started.value() + limit,
                     {Verdict::Holds, phrase("A job has run for more than {}.", shortDurationText(limit)), job.id}}};
            }
        }
    }
    return std::nullopt;
}

void raiseAlerts(Transaction& transaction, const JobId& id, JobState end, const PipelineId& pipeline, Time now)
{
    std::vector<AlertRule> rules = RuleRepository(transaction).ofPipeline(pipeline);
    if (end != JobState::Failed && rules.empty())
        return;
    const JobDetails job = JobHistory(transaction).get(id);
    if (end == JobState::Failed)
        Outbox(transaction).post(failureAlert(job, transaction.workspace(), now));
    for (AlertRule& rule : rules) {
        if (end == JobState::Completed)
            rule.lastSuccess = now;
        if (const auto finding = findingAtEnd(rule, job))
            applyFinding(transaction, rule, *finding, now);
    }
}

} // namespace penstock
