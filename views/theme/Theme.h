#pragma once

#include "models/Cell.h"

#include <QColor>
#include <QFont>

class QPainter;

namespace penstock {

enum class ThemeName { Light, Dark };

template <>
struct Words<ThemeName> {
    static constexpr auto noun = "theme";
    static constexpr std::array all{"light", "dark"};
};

/// The colour tokens. The style sheet, the palette and all that paints itself take their colours from here.
struct Theme {
    QColor page, card, line, edge, hover, selection;
    QColor text, muted, info, good, warning, danger;
    QColor accent, onAccent;
    QColor sidebar, sidebarActive, sidebarText, sidebarStrong;

    /// For text and shapes.
    QColor ink(Tone tone) const;
    /// A faint ground for that ink.
    QColor wash(Tone tone) const;
};

const Theme& themeNamed(ThemeName name);
/// The one that the application wears. Ask when painting; widgets get a `QEvent::StyleChange` when it changes.
const Theme& currentTheme();
/// Sets the application's style, font, palette and style sheet.
void applyTheme(ThemeName name);

QFont fixedFont();

/// Draws `resources/icons/NAME.svg` in one colour, sharp at any scale.
void paintIcon(QPainter& painter, const QRect& area, const QString& name, const QColor& colour);

} // namespace penstock
