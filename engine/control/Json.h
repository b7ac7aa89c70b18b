#pragma once

#include "engine/control/JsonText.h"
#include "engine/core/Job.h"

/// The JSON forms of Penstock's things. Users' scripts depend on these keys.
namespace penstock {

struct Example;
struct WorkflowSummary;

/// `null` for an empty text.
Json textOrNull(const QString& text);

Json toJson(const Project& project);
Json toJson(const Catalog& catalog);
Json toJson(const CatalogVersion& version);
Json toJson(const Column& column);
Json toJson(const Layer& layer);

Json toJson(const ResourceProfile& profile);
Json toJson(const Environment& environment);
Json toJson(const Example& example);
Json toJson(const WorkflowSummary& workflow);
Json toJson(const Pipeline& pipeline);
Json toJson(const Template& pipelineTemplate);
/// Its logging URL is that of its newest job.
Json toJson(const Version& version, const std::optional<JobId>& newestJob);

Json toJson(const SkippedTicks& ticks);

Json toJson(const StepRecord& step);
Json toJson(const JobDetails& job);

} // namespace penstock
