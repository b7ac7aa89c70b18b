#pragma once

#include "engine/core/Id.h"
#include "engine/core/Time.h"
#include "engine/core/Words.h"

#include <vector>

namespace penstock {

using AlertId = Id<struct AlertTag>;
using ChannelId = Id<struct ChannelTag>;
using RuleId = Id<struct RuleTag>;

/// "Pipeline Failure Notification", which every workspace has.
inline ChannelId defaultChannel()
{
    return ChannelId("default");
}

struct MailServer {
    QString url;
    QString from;
    QString user;
    QString passwordSecret;
    QString caFile; ///< Certificates to trust in place of the system's.
};

/// Where a channel's messages go: a mail address, a webhook.
struct AlertTarget {
    QString kind; ///< The name of a ChannelKind.
    QString address; ///< May be a secret; show it as its kind does.

    bool operator==(const AlertTarget&) const = default;
};

struct AlertChannel {
    ChannelId id;
    QString name;
    std::vector<AlertTarget> targets;
    QStringList pipelines; ///< Patterns for those whose failures it gets. None stands for all.

    bool operator==(const AlertChannel&) const = default;
};

enum class RuleKind { NoSuccess, RunsLonger, Metric, Query };
enum class AlertKind { Failure, Fired, Cleared, Unchecked, Test };
enum class DeliveryState { Waiting, Sent, Failed, Dropped };

template <>
struct Words<RuleKind> {
    static constexpr auto noun = "kind of rule";
    static constexpr std::array all{"no-success-for", "runs-longer-than", "metric", "query"};
};
template <>
struct Words<AlertKind> {
    static constexpr auto noun = "kind of alert";
    static constexpr std::array all{"failure", "fired", "cleared", "unchecked", "test"};
};
template <>
struct Words<DeliveryState> {
    static constexpr auto noun = "delivery state";
    static constexpr std::array all{"waiting", "sent", "failed", "dropped"};
};

struct RuleCondition {
    RuleKind kind = RuleKind::NoSuccess;
    Duration duration{}; ///< The limit; for a query, the time between checks.
    QString expression; ///< A metric's bound, or the query.
};

struct AlertRule {
    RuleId id;
    QString name;
    Time created;
    PipelineId pipeline;
    ChannelId channel;
    RuleCondition condition;
    std::optional<Time> lastSuccess; ///< Of its pipeline. Kept here, since jobs can be deleted.
    std::optional<Time> firingSince;
    QString problem; ///< Why it could not be checked last time.
    ProjectId project;
    QString pipelineName;
    QString channelName;
};

struct PipelineMute {
    PipelineId pipeline;
    ProjectId project;
    QString pipelineName;
    Time until;
};

/// How far a message to one target has come.
struct Delivery {
    QString channel;
    QString kind;
    QString recipient; ///< The address, without what is secret in it.
    QString messageId;
    bool gathered = false; ///< Its message is for the alerts past the limit of a minute.
    DeliveryState state = DeliveryState::Waiting;
    int attempts = 0;
    Time time; ///< When it is due, or when it ended.
    QString problem;
};

/// Something that people are told of, in words that no longer depend on its job or pipeline.
struct Alert {
    AlertId id;
    AlertKind kind = AlertKind::Failure;
    Time created;
    std::optional<ProjectId> project; ///< A test has none.
    std::optional<PipelineId> pipeline;
    QString pipelineName;
    std::optional<JobId> job;
    QString rule;
    bool muted = false;
    QString title; ///< One line.
    QString gist; ///< One line of the text: the error, or what a rule found.
    QString text;
    qint64 number = 0; ///< Higher for each new alert.
    std::vector<Delivery> deliveries;
};

/// What is sent: one alert, or several that were gathered.
struct AlertMessage {
    QString id; ///< The same for every attempt.
    QString channel;
    std::vector<Alert> alerts;
};

} // namespace penstock
