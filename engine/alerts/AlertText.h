#pragma once

#include "engine/core/Alert.h"
#include "engine/core/Job.h"
#include "engine/secrets/SecretMask.h"
#include "engine/secrets/SecretStore.h"

/// The words of alerts, the same in mail, the window and the command line.
namespace penstock {

/// Reads the end of the job's log.
Alert failureAlert(const JobDetails& job, const Workspace& workspace, Time now);
/// `finding` says what was seen, in a sentence that further lines may follow.
Alert ruleAlert(const AlertRule& rule, AlertKind kind, const QString& finding, const std::optional<JobId>& job,
                Time now);
Alert testAlert(const AlertChannel& channel, Time now);

QString titleOf(const AlertMessage& message);
QString textOf(const AlertMessage& message);

/// "no success for 2h", "revenue < 100".
QString conditionText(const RuleCondition& condition);
/// "ok", "firing" or "unchecked".
QString stateText(const AlertRule& rule);
/// As users type it: "1h30m".
QString shortDurationText(Duration duration);

/// How an alert's deliveries stand, taken together.
struct DeliverySummary {
    enum class Standing { NotSent, OnItsWay, Retrying, Failed, Sent };

    Standing standing;
    QString text; ///< "sent to 2", "sent to 1 of 2, retrying".
    QString problem; ///< The first, if any delivery has one.
};
DeliverySummary summaryOf(const Alert& alert);

SecretMask maskOfAll(const SecretStore& secrets);
/// With a space for each run of line breaks and other control characters.
QString oneLine(QString text);
QString shortened(const QString& text, qsizetype length);

} // namespace penstock
