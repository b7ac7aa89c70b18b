#include "engine/definition/Workflow.h"

namespace penstock {
namespace {

void collectSteps(const Block& block, std::vector<const Step*>& steps)
{
    for (const Node& node : block) {
        if (const auto* step = std::get_if<Step>(&node)) {
            steps.push_back(step);
        } else if (const auto* condition = std::get_if<Condition>(&node)) {
            collectSteps(condition->then, steps);
            collectSteps(condition->otherwise, steps);
        } else {
            for (const Block& branch : std::get<Fork>(node).branches)
                collectSteps(branch, steps);
        }
    }
}

} // namespace

std::vector<const Step*> allSteps(const Block& block)
{
    std::vector<const Step*> steps;
    collectSteps(block, steps);
    return steps;
}

bool accumulates(const Workflow& workflow)
{
    return std::ranges::any_of(allSteps(workflow.steps), [](const Step* step) {
        return step->output && (step->output->mode == OutputMode::Append || !step->output->combine.empty());
    });
}

} // namespace penstock
