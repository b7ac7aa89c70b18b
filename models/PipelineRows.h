#pragma once

#include "engine/control/Pipelines.h"
#include "engine/control/Templates.h"
#include "engine/core/Job.h"
#include "models/Cell.h"

namespace penstock {

class Engine;

/// Pipelines with their versions under them.
std::vector<TableRow> pipelineTree(const std::vector<PipelineWithVersions>& pipelines, const Scope& scope);

/// All that a version's page shows.
struct VersionFacts {
    Version version;
    Pipeline pipeline;
    Template pipelineTemplate;
    Parameters parameters; ///< As its jobs get them.
    std::map<Hrn, qint64> catalogVersions;
    qint64 jobCount = 0;
    std::optional<Job> lastJob;
    std::vector<Version> otherVersions; ///< Of its pipeline, newest first.
    std::vector<Time> nextTicks;
    std::vector<SkippedTicks> skipped; ///< Of its pipeline, newest first.
    bool isBackfilling = false;

    /// "purchases v3".
    QString title() const { return phrase("{} v{}", pipeline.name, version.number); }
    /// The other version that is not ready, if there is one.
    const Version* activeOther() const;
};

VersionFacts readVersionFacts(const Engine& engine, const VersionId& id);

/// A row of a two-column table of facts.
TableRow factRow(const QString& name, const TableCell& value);
std::vector<TableRow> versionRows(const VersionFacts& facts, Time now);
std::vector<TableRow> templateRows(const Template& pipelineTemplate, const WorkflowSummary& workflow, Time now);

/// `parameters` with the values that `config` has for them.
Parameters withValues(Parameters parameters, const RuntimeConfig& config);

} // namespace penstock
