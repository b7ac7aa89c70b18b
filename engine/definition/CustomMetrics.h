#pragma once

#include "engine/definition/Workflow.h"
#include "engine/definition/Yaml.h"

namespace penstock {

/// Reads a step's `metrics:`. An aggregate, such as `sum(price)`, becomes a query of the step's rows. Throws Invalid.
std::vector<CustomMetric> readCustomMetrics(const YamlValue& metrics, const Step& step);

} // namespace penstock
