#include "views/settings/Preferences.h"

#include <QSettings>

namespace penstock {
namespace {

QSettings preferences()
{
    return QSettings("penstock", "console");
}

} // namespace

ThemeName rememberedTheme()
{
    return preferences().value("theme") == word(ThemeName::Dark) ? ThemeName::Dark : ThemeName::Light;
}

void rememberTheme(ThemeName name)
{
    preferences().setValue("theme", word(name));
}

} // namespace penstock
