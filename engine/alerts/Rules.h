#pragma once

#include "engine/core/Alert.h"
#include "engine/core/Job.h"
#include "engine/store/Store.h"

namespace penstock {

/// Checks what can be checked without running a query. Throws Invalid.
void checkCondition(const RuleCondition& condition);

/// What a look at a rule found.
struct RuleFinding {
    enum class Verdict { Holds, Clear, Unknown };

    Verdict verdict;
    QString text;
    std::optional<JobId> job;
};

/// Whether the finding changes the rule's state.
bool isNews(const AlertRule& rule, const RuleFinding& finding);
/// Saves the rule, and posts an alert where the finding is news: so a rule fires once, and clears once.
void applyFinding(Transaction& transaction, AlertRule rule, const RuleFinding& finding, Time now);

/// For a rule that time alone can make fire: when it will, as things stand, and what it will say.
std::optional<std::pair<Time, RuleFinding>> nextFiring(Transaction& transaction, const AlertRule& rule);

/// Within the transaction that ends a job: posts its failure, and lets its pipeline's rules fire or clear.
void raiseAlerts(Transaction& transaction, const JobId& id, JobState end, const PipelineId& pipeline, Time now);

} // namespace penstock
