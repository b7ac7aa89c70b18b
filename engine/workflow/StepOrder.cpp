#include "engine/workflow/StepOrder.h"

#include "engine/definition/StepKind.h"

namespace penstock {
namespace {

bool alwaysFails(const Block& block)
{
    return std::ranges::any_of(block, [](const Node& node) {
        if (const auto* step = std::get_if<Step>(&node))
            return step->action->outline().alwaysFails;
        if (const auto* condition = std::get_if<Condition>(&node))
            return alwaysFails(condition->then) && alwaysFails(condition->otherwise);
        return std::ranges::any_of(std::get<Fork>(node).branches, alwaysFails);
    });
}

void placeBlock(const Block& block, const std::vector<TreePlace::Turn>& turns, std::vector<PlacedNode>& placed)
{
    for (const Node& node : block) {
        const auto enter = [&](const Block& inner, size_t branch, bool isCertain) {
            std::vector<TreePlace::Turn> longer = turns;
            longer.push_back({&node, branch, isCertain});
            placeBlock(inner, longer, placed);
        };
        if (const auto* fork = std::get_if<Fork>(&node)) {
            for (size_t branch = 0; branch < fork->branches.size(); ++branch)
                enter(fork->branches[branch], branch, true);
            continue;
        }
        placed.push_back({&node, {turns, placed.size()}});
        if (const auto* condition = std::get_if<Condition>(&node)) {
            enter(condition->then, 0, alwaysFails(condition->otherwise));
            enter(condition->otherwise, 1, alwaysFails(condition->then));
        }
    }
}

} // namespace

Precedence precedence(const TreePlace& of, const TreePlace& seenFrom)
{
    const auto [its, ours] = std::ranges::mismatch(of.turns, seenFrom.turns);
    if (its != of.turns.end() && ours != seenFrom.turns.end() && its->node == ours->node)
        return std::holds_alternative<Fork>(*its->node) ? Precedence::ParallelBranch : Precedence::OtherOutcome;
    if (of.order == seenFrom.order && seenFrom.isAtEnd)
        return Precedence::Done;
    if (of.order >= seenFrom.order)
        return of.order == seenFrom.order ? Precedence::Same : Precedence::Later;
    const bool isCertain = std::ranges::all_of(its, of.turns.end(), &TreePlace::Turn::isCertain);
    return isCertain ? Precedence::Done : Precedence::MaybeSkipped;
}

std::vector<PlacedNode> placeNodes(const Block& steps)
{
    std::vector<PlacedNode> placed;
    placeBlock(steps, {}, placed);
    return placed;
}

} // namespace penstock
