#pragma once

#include "views/theme/Theme.h"

namespace penstock {

/// The user's own choice, the same for all workspaces. These wait for the disk.
ThemeName rememberedTheme();
void rememberTheme(ThemeName name);

} // namespace penstock
