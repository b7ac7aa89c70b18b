#pragma once

#include "engine/core/Value.h"
#include "engine/definition/Yaml.h"

namespace penstock {

/// The `parameters:` of a workflow, each typed by how its default is written. Throws Invalid.
Parameters readParameters(const YamlValue& mapping);

QStringList parameterNames(const Parameters& parameters);

} // namespace penstock
