#pragma once

#include <QString>

namespace penstock {

constexpr int maxNameLength = 200;

/// The ID of a project, catalog, input or layer: letters, digits, `_`, `-` and `.`. Throws Invalid, calling it `what`.
void checkIdentifier(const QString& what, const QString& text);

/// The name of a pipeline, template or version: any one line of text. Throws Invalid, calling it `what`.
void checkName(const QString& what, const QString& text);

} // namespace penstock
