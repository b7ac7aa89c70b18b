#pragma once

#include "engine/core/Layer.h"
#include "engine/core/Schedule.h"
#include "engine/core/Value.h"

#include <memory>
#include <variant>

namespace penstock {

class StepAction;

/// SQL from a definition, with the place of its first line.
struct SqlText {
    QString text;
    Location where;
    bool keepsLines = false; ///< Whether its lines are the file's. YAML joins them, except in a `|` block.

    /// The place of a line that is counted from 1 within the SQL.
    Location placeOf(int line) const { return {where.file, where.line + (keepsLines ? line - 1 : 0)}; }
};

/// An entry under a step's `metrics:`.
struct CustomMetric {
    QString name;
    SqlText query; ///< Gives one number.
};

/// `retries`, `retryDelay` and `timeout`, of a step or of the whole job.
struct AttemptRules {
    static constexpr int maxRetries = 1000;

    int retries = 0;
    Duration retryDelay = std::chrono::seconds(10);
    std::optional<Duration> timeout; ///< Of each attempt.
};

struct Step {
    QString name;
    QString kind;
    Location where;
    std::shared_ptr<const StepAction> action;
    std::optional<Output> output;
    std::vector<CustomMetric> metrics;
    AttemptRules attempts;
};

struct Node;
using Block = std::vector<Node>;

struct Condition {
    SqlText test;
    Block then;
    Block otherwise;
};

struct Fork {
    std::vector<Block> branches;
};

struct Node : std::variant<Step, Condition, Fork> {
    using variant::variant;
};

/// An entry under `inputs:`.
struct Input {
    QString catalogId;
    QString layer;
    QStringList files; ///< Patterns, relative to the package: the default for `penstock run`.
    ReadSettings settings;
    Location where;
};

/// A `pipeline.yaml`, as checked values.
struct Workflow {
    QString name;
    QString description;
    Parameters parameters; ///< With their defaults.
    std::vector<Input> inputs;
    Block steps;
    AttemptRules attempts;
};

/// Every step, in the order of the file.
std::vector<const Step*> allSteps(const Block& block);

/// Whether running it twice on the same input would count rows twice.
bool accumulates(const Workflow& workflow);

/// The workflow's parameters with `overrides` applied, each typed like its default. Throws Invalid for a value of
/// another type, and for a key that the workflow does not declare.
Parameters bindParameters(const Workflow& workflow, const RuntimeConfig& overrides);

/// `$scheduledTime` and the other parameters that are always there.
Parameters builtInParameters(const Tick& tick, std::optional<Time> lastSuccessTime);

} // namespace penstock
