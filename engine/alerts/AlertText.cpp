#include "engine/alerts/AlertText.h"

#include "engine/logging/LogReader.h"

using namespace std::chrono_literals;

namespace penstock {
namespace {

constexpr size_t logLinesInAlert = 10;
constexpr qsizetype longestLogLine = 500;
constexpr qsizetype longestFinding = 4000;
constexpr qsizetype longestTitle = 200;

/// Later lines are indented, so that they cannot pass for a field of the alert.
QString indented(const QString& text)
{
    QString lines = shortened(text.trimmed(), longestFinding);
    std::ranges::replace_if(
        lines, [](QChar letter) { return letter != '\n' && logformat::isControl(letter); }, QChar(' '));
    return lines.replace('\n', "\n    ");
}

QString gistOf(const QString& text)
{
    return shortened(oneLine(text), longestTitle);
}

QString alertField(const QString& label, const QString& value)
{
    return value.isEmpty() ? QString() : '\n' + (label + ':').leftJustified(10) + indented(value);
}

QString pipelineField(const QString& name, const ProjectId& project)
{
    return alertField("Pipeline", name) + alertField("Project", project == defaultProject() ? "" : project.text());
}

QString timeField(Time time)
{
    return alertField("Time", toLocal(time).toString("yyyy-MM-dd HH:mm:ss t"));
}

QString lastLogLines(const QString& file, const SecretMask& mask)
{
    QString lines;
    try {
        for (const LogEntry& entry : LogReader(file).last(logLinesInAlert)) {
            const QString line =
                phrase("{} {} {}: {}", entry.time ? toLocal(*entry.time).toString("HH:mm:ss.zzz") : QString(),
                       word(entry.level).toUpper(), entry.logger, mask.apply(entry.message));
            lines += "\n    " + shortened(oneLine(line), longestLogLine);
        }
    } catch (const Error& error) {
        lines = "\n    " + error.message();
    }
    return lines.isEmpty() ? lines : "\n\nLast log lines:" + lines;
}

/// Each title once, the most frequent first: "purchases failed (12 times)".
QStringList talliedTitles(const AlertMessage& message)
{
    std::map<QString, int> counts;
    for (const Alert& alert : message.alerts)
        ++counts[alert.title];
    std::vector<std::pair<QString, int>> sorted(counts.begin(), counts.end());
    std::ranges::stable_sort(sorted, std::greater(), &std::pair<QString, int>::second);
    QStringList titles;
    for (const auto& [title, count] : sorted)
        titles << (count == 1 ? title : phrase("{} ({} times)", title, count));
    return titles;
}

} // namespace

Alert failureAlert(const JobDetails& job, const Workspace& workspace, Time now)
{
    const SecretMask mask = maskOfAll(SecretStore(workspace));
    const JobError error = job.error.value_or(JobError());
    return {.id = AlertId::generate(),
            .kind = AlertKind::Failure,
            .created = now,
            .project = job.project,
            .pipeline = job.pipeline,
            .pipelineName = job.pipelineName,
            .job = job.id,
            .title = job.pipelineName + " failed",
            .gist = gistOf((error.step.isEmpty() ? "" : error.step + ": ") + mask.apply(error.message)),
            .text = pipelineField(job.pipelineName, job.project).sliced(1)
                + alertField("Version", phrase("v{}", job.versionNumber)) + alertField("Step", error.step)
                + alertField("Error", mask.apply(error.message)) + timeField(now) + alertField("Log", jobUrl(job.id))
                + lastLogLines(workspace.logFile(job.id), mask)};
}

Alert ruleAlert(const AlertRule& rule, AlertKind kind, const QString& finding, const std::optional<JobId>& job,
                Time now)
{
    const char* verb = kind == AlertKind::Fired ? "fired"
        : kind == AlertKind::Cleared            ? "cleared"
                                                : "cannot be checked";
    return {.id = AlertId::generate(),
            .kind = kind,
            .created = now,
            .project = rule.project,
            .pipeline = rule.pipeline,
            .pipelineName = rule.pipelineName,
            .job = job,
            .rule = rule.name,
            .title = phrase("{}: {} {}", rule.pipelineName, rule.name, verb),
            .gist = gistOf(finding),
            .text = indented(finding) + '\n' + pipelineField(rule.pipelineName, rule.project)
                + alertField("Rule", phrase("{} ({})", rule.name, conditionText(rule.condition))) + timeField(now)
                + alertField("Log", job ? jobUrl(*job) : QString())};
}

Alert testAlert(const AlertChannel& channel, Time now)
{
    return {.id = AlertId::generate(),
            .kind = AlertKind::Test,
            .created = now,
            .title = "Test message",
            .gist = "To " + channel.name,
            .text = phrase("This is a test of the channel {}. Its alerts will arrive like this one.", channel.name)};
}

QString titleOf(const AlertMessage& message)
{
    const QString titles = talliedTitles(message).join(", ");
    return shortened(
        oneLine(message.alerts.size() == 1 ? titles : phrase("{} alerts: {}", message.alerts.size(), titles)),
        longestTitle);
}

QString textOf(const AlertMessage& message)
{
    QStringList parts;
    if (message.alerts.size() > 1) {
        parts << phrase("{} alerts came close together, and were gathered:\n    {}", message.alerts.size(),
                        talliedTitles(message).join("\n    "));
    }
    for (const Alert& alert : message.alerts)
        parts << alert.title + "\n\n" + alert.text;
    return parts.join("\n\n" + QString(60, '-') + '\n');
}

QString conditionText(const RuleCondition& condition)
{
    const QString duration = shortDurationText(condition.duration);
    switch (condition.kind) {
    case RuleKind::NoSuccess:
        return "no success for " + duration;
    case RuleKind::RunsLonger:
        return "runs longer than " + duration;
    case RuleKind::Query:
        return phrase("every {}: {}", duration, condition.expression.simplified());
    case RuleKind::Metric:
        break;
    }
    return condition.expression;
}

QString stateText(const AlertRule& rule)
{
    return rule.firingSince ? "firing" : rule.problem.isEmpty() ? "ok" : "unchecked";
}

QString shortDurationText(Duration duration)
{
    static const std::pair<Duration, const char*> units[] = {
        {24h, "d"}, {1h, "h"}, {1min, "m"}, {1s, "s"}, {1ms, "ms"}};
    QString text;
    for (const auto& [unit, letter] : units) {
        if (duration >= unit)
            text += phrase("{}{}", duration / unit, letter);
        duration %= unit;
    }
    return text;
}

DeliverySummary summaryOf(const Alert& alert)
{
    using enum DeliverySummary::Standing;
    int sent = 0, failed = 0, retrying = 0, untried = 0;
    bool gathered = true;
    QString problem;
    for (const Delivery& delivery : alert.deliveries) {
        if (problem.isEmpty())
            problem = delivery.problem;
        sent += delivery.state == DeliveryState::Sent;
        failed += delivery.state == DeliveryState::Failed;
        if (delivery.state == DeliveryState::Waiting) {
            ++(delivery.attempts > 0 ? retrying : untried);
            gathered = gathered && delivery.gathered;
        }
    }
    const int all = sent + failed + retrying + untried;
    if (all == 0)
        return {NotSent, alert.muted ? "muted" : "not sent",
                alert.muted || !problem.isEmpty() ? problem : "No channel had a recipient for it."};
    if (sent == all)
        return {Sent, phrase("sent to {}", sent)};
    const QString some = sent > 0 ? phrase("sent to {} of {}", sent, all) : QString();
    if (retrying > 0)
        return {Retrying, sent > 0 ? some + ", retrying" : "retrying", problem};
    if (untried > 0)
        return {OnItsWay, sent > 0 ? some : gathered ? "gathering" : "sending", problem};
    return {Failed, sent > 0 ? some : "failed", problem};
}

SecretMask maskOfAll(const SecretStore& secrets)
{
    SecretMask mask;
    for (const SecretInfo& secret : secrets.list()) {
        try {
            mask.add(secrets.value(secret.name));
        } catch (const Error&) {
            // What cannot be read was not read by a job either, and must not keep an alert from being written.
        }
    }
    return mask;
}

QString oneLine(QString text)
{
    std::ranges::replace_if(text, logformat::isControl, QChar(' '));
    return text.simplified();
}

QString shortened(const QString& text, qsizetype length)
{
    return text.size() <= length ? text : text.first(length - text[length - 1].isHighSurrogate()) + "...";
}

} // namespace penstock
