#pragma once

#include "models/PipelineRows.h"
#include "views/window/ConsolePage.h"

namespace penstock {

/// Each opens a dialog, and on success goes to what it made.

/// A whole pipeline from a package, or one with just a name.
void askForPipeline(Console console, QWidget* parent);
/// A version of `pipeline`, starting from the settings of `base`.
void askForVersion(Console console, QWidget* parent, const Pipeline& pipeline, const std::optional<Version>& base);
/// One job with other parameters.
void askForRun(Console console, QWidget* parent, const VersionFacts& facts);
/// A package with its `deploy.yaml`, after showing what would change.
void askToDeploy(Console console, QWidget* parent);

/// On demand, on a schedule or on a change. Stays on the version.
void askToActivate(Console console, QWidget* parent, const VersionFacts& facts);
/// From the pipeline's active version, which is this one or another.
void askToUpgrade(Console console, QWidget* parent, const VersionFacts& facts);
/// Past times of the version's schedule.
void askForBackfill(Console console, QWidget* parent, const VersionFacts& facts);

} // namespace penstock
