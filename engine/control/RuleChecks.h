#pragma once

#include "engine/control/Context.h"
#include "engine/core/Alert.h"

#include <map>
#include <stop_token>

/// The checks of rules that no job's end sets off. Each returns when it is next due, if ever.
namespace penstock {

/// Fires the rules whose time has run out.
std::optional<Time> checkTimedRules(Context context);

/// Runs each query rule as often as it asks, one at a time.
class QueryRules {
public:
    explicit QueryRules(Context context)
        : m_context(context)
    {
    }

    std::optional<Time> check(const std::stop_token& stop);

private:
    Context m_context;
    std::map<RuleId, Time> m_due; ///< Not stored, so that a check that finds nothing new writes nothing.
};

std::optional<Time> earlier(std::optional<Time> first, std::optional<Time> second);

} // namespace penstock
