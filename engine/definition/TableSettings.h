#pragma once

#include "engine/definition/Workflow.h"
#include "engine/definition/Yaml.h"

/// The parts of a definition that say how tables come in and go out. All throw Invalid.
namespace penstock {

std::vector<Input> readInputs(const YamlValue& mapping);

/// An input catalog's ID becomes a schema in SQL, so it cannot be one that is there already.
void checkInputCatalogId(const QString& id);

/// `columns: {NAME: TYPE}`.
Schema readColumns(const YamlValue& mapping);

/// `output:`, in its short or long form.
Output readOutput(const YamlValue& value);

} // namespace penstock
