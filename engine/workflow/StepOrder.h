#pragma once

#include "engine/definition/Workflow.h"

namespace penstock {

/// Where a step or condition stands in a workflow's tree.
struct TreePlace {
    /// A way into one branch of a condition or fork.
    struct Turn {
        const Node* node = nullptr;
        size_t branch = 0;
        bool isCertain = false; ///< Whether a job that gets past the node has taken it.

        bool operator==(const Turn&) const = default;
    };

    std::vector<Turn> turns;
    size_t order = 0; ///< In the file.
    bool isAtEnd = false; ///< Of a step, where its own rows are there.
};

/// What can be said of one place when a job is at another.
enum class Precedence { Done, MaybeSkipped, Same, Later, ParallelBranch, OtherOutcome };

Precedence precedence(const TreePlace& of, const TreePlace& seenFrom);

struct PlacedNode {
    const Node* node = nullptr;
    TreePlace place;
};

/// The steps and conditions, in the order of the file.
std::vector<PlacedNode> placeNodes(const Block& steps);

} // namespace penstock
