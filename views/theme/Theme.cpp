#include "views/theme/Theme.h"

#include <QApplication>
#include <QFontDatabase>
#include <QPainter>
#include <QPalette>
#include <QPixmapCache>
#include <QRegularExpression>
#include <QResource>
#include <QSvgRenderer>

namespace penstock {
namespace {

QColor mixed(const QColor& ground, const QColor& tint, float share)
{
    const auto between = [&](auto channel) { return std::lerp((ground.*channel)(), (tint.*channel)(), share); };
    return QColor::fromRgbF(between(&QColor::redF), between(&QColor::greenF), between(&QColor::blueF));
}

QString styleSheetOf(const Theme& theme)
{
    const std::map<QString, QColor> tokens{
        {"page", theme.page},
        {"card", theme.card},
        {"line", theme.line},
        {"edge", theme.edge},
        {"hover", theme.hover},
        {"selection", theme.selection},
        {"text", theme.text},
        {"muted", theme.muted},
        {"info", theme.info},
        {"good", theme.good},
        {"warning", theme.warning},
        {"danger", theme.danger},
        {"dangerWash", theme.wash(Tone::Danger)},
        {"dangerEdge", mixed(theme.card, theme.danger, 0.4F)},
        {"accent", theme.accent},
        {"onAccent", theme.onAccent},
        {"sidebar", theme.sidebar},
        {"sidebarActive", theme.sidebarActive},
        {"sidebarText", theme.sidebarText},
        {"sidebarStrong", theme.sidebarStrong},
    };
    QString sheet = QString::fromUtf8(QResource(":/theme/console.qss").uncompressedData());
    for (const auto& [name, colour] : tokens)
        sheet.replace(QRegularExpression('@' + name + "\\b"), colour.name());
    return sheet;
}

QPalette paletteOf(const Theme& theme)
{
    QPalette palette(theme.card, theme.page);
    for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::HighlightedText}) {
        palette.setColor(role, theme.text);
        palette.setColor(QPalette::Disabled, role, theme.muted);
    }
    palette.setColor(QPalette::Base, theme.card);
    palette.setColor(QPalette::AlternateBase, theme.hover);
    palette.setColor(QPalette::Highlight, theme.selection);
    palette.setColor(QPalette::PlaceholderText, theme.muted);
    palette.setColor(QPalette::Link, theme.info);
    return palette;
}

} // namespace

QColor Theme::ink(Tone tone) const
{
    return std::array{text, muted, info, good, warning, danger}.at(static_cast<size_t>(tone));
}

QColor Theme::wash(Tone tone) const
{
    return mixed(card, ink(tone), 0.1F);
}

const Theme& themeNamed(ThemeName name)
{
    static const Theme light{
        .page = 0xf4f6f9,
        .card = 0xffffff,
        .line = 0xe2e6ed,
        .edge = 0xc5ccd8,
        .hover = 0xf1f4f8,
        .selection = 0xe3edfc,
        .text = 0x1b2230,
        .muted = 0x5a6578,
        .info = 0x1861c9,
        .good = 0x167544,
        .warning = 0x8a5a00,
        .danger = 0xc02637,
        .accent = 0x1d6bd8,
        .onAccent = 0xffffff,
        .sidebar = 0x18202d,
        .sidebarActive = 0x2a374c,
        .sidebarText = 0xb9c3d3,
        .sidebarStrong = 0xffffff,
    };
    static const Theme dark{
        .page = 0x12171f,
        .card = 0x1b222d,
        .line = 0x2b3442,
        .edge = 0x435064,
        .hover = 0x232c39,
        .selection = 0x223a5c,
        .text = 0xe6eaf1,
        .muted = 0xa0abbd,
        .info = 0x74b0ff,
        .good = 0x52c48a,
        .warning = 0xe5b04c,
        .danger = 0xff8590,
        .accent = 0x2a6fd6,
        .onAccent = 0xffffff,
        .sidebar = 0x0b0f15,
        .sidebarActive = 0x222d3e,
        .sidebarText = 0xb0bbcc,
        .sidebarStrong = 0xffffff,
    };
    return name == ThemeName::Dark ? dark : light;
}

const Theme& currentTheme()
{
    const Theme& dark = themeNamed(ThemeName::Dark);
    return QApplication::palette().color(QPalette::Window) == dark.page ? dark : themeNamed(ThemeName::Light);
}

void applyTheme(ThemeName name)
{
    if (qApp->styleSheet().isEmpty()) {
        QApplication::setStyle("Fusion");
        QFont font = QApplication::font();
        font.setFamilies({"Inter", font.family()});
        font.setPixelSize(13);
        QApplication::setFont(font);
    }
    QApplication::setPalette(paletteOf(themeNamed(name)));
    qApp->setStyleSheet(styleSheetOf(themeNamed(name)));
}

QFont fixedFont()
{
    QFont font = QFontDatabase::systemFont(QFontDatabase::FixedFont);
    font.setPixelSize(12);
    return font;
}

void paintIcon(QPainter& painter, const QRect& area, const QString& name, const QColor& colour)
{
    const QSize pixels = area.size() * painter.device()->devicePixelRatioF();
    const QString key = phrase("icon {} {} {}", name, colour.name(), pixels.width());
    QPixmap pixmap;
    if (!QPixmapCache::find(key, &pixmap)) {
        pixmap = QPixmap(pixels);
        pixmap.fill(Qt::transparent);
        QPainter tinter(&pixmap);
        QSvgRenderer(":/icons/" + name + ".svg").render(&tinter);
        tinter.setCompositionMode(QPainter::CompositionMode_SourceIn);
        tinter.fillRect(pixmap.rect(), colour);
        tinter.end();
        QPixmapCache::insert(key, pixmap);
    }
    painter.drawPixmap(area, pixmap);
}

} // namespace penstock
