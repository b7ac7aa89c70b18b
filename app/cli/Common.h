#pragma once

#include "app/cli/Invocation.h"

/// The arguments and options that several nouns have, how they are read, and how their values are shown.
namespace penstock::cli {

Argument pipelineArgument();
Argument templateArgument();
/// PIPELINE and VERSION.
std::vector<Argument> versionArguments();
Argument jobArgument();
Option runtimeConfigOption();
Options resourceOptions();

Pipeline givenPipeline(Invocation& call);
Template givenTemplate(Invocation& call);
Version givenVersion(Invocation& call);
JobDetails givenJob(Invocation& call);
RuntimeConfig givenRuntimeConfig(const Invocation& call);
ClusterConfiguration givenResources(const Invocation& call);

/// One KEY=VALUE a line.
QString runtimeConfigText(const RuntimeConfig& config);
QString resourcesText(const ClusterConfiguration& cluster);
void printWorkflow(const WorkflowSummary& workflow);

} // namespace penstock::cli
