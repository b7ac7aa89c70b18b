#include "engine/runtime/Runtime.h"

#include "engine/runtime/BatchRuntime.h"

namespace penstock {
namespace {

const std::vector<std::shared_ptr<const Runtime>>& runtimes()
{
    static const std::vector<std::shared_ptr<const Runtime>> all{
        std::make_shared<BatchRuntime>(),
    };
    return all;
}

} // namespace

std::vector<Environment> allEnvironments()
{
    std::vector<Environment> environments;
    for (const auto& runtime : runtimes())
        environments.push_back(runtime->environment());
    return environments;
}

const Runtime& runtimeOf(const QString& environment)
{
    QStringList known;
    for (const auto& runtime : runtimes()) {
        known << runtime->environment().id;
        if (known.last() == environment)
            return *runtime;
    }
    throw NotFound(phrase("There is no environment \"{}\". Use {}.", environment, listed(known, "or")));
}

} // namespace penstock
