#include "tests/views/TestConsole.h"
#include "views/settings/Preferences.h"

using namespace penstock;
using namespace penstock::test;

class ThemeTest : public QObject {
    Q_OBJECT

    /// As WCAG 2 defines it.
    static double contrast(const QColor& one, const QColor& other)
    {
        const auto luminance = [](const QColor& colour) {
            const auto linear = [](double value) {
                return value <= 0.04045 ? value / 12.92 : std::pow((value + 0.055) / 1.055, 2.4);
            };
            return 0.2126 * linear(colour.redF()) + 0.7152 * linear(colour.greenF()) + 0.0722 * linear(colour.blueF());
        };
        const double ratio = (luminance(one) + 0.05) / (luminance(other) + 0.05);
        return std::max(ratio, 1 / ratio);
    }

private slots:
    void allTextHasEnoughContrast()
    {
        QCOMPARE(contrast(Qt::black, Qt::white), 21.0);
        for (const ThemeName name : {ThemeName::Light, ThemeName::Dark}) {
            const Theme& theme = themeNamed(name);
            std::vector<std::pair<QColor, QColor>> pairs{{theme.onAccent, theme.accent},
                                                         {theme.sidebarText, theme.sidebar},
                                                         {theme.sidebarStrong, theme.sidebarActive}};
            for (const Tone tone : {Tone::Plain, Tone::Muted, Tone::Info, Tone::Good, Tone::Warning, Tone::Danger}) {
                for (const QColor& ground : {theme.page, theme.card, theme.hover, theme.selection, theme.wash(tone)})
                    pairs.emplace_back(theme.ink(tone), ground);
            }
            for (const auto& [ink, ground] : pairs)
                QVERIFY2(contrast(ink, ground) >= 4.5, qPrintable(ink.name() + " on " + ground.name()));
        }
    }

    void eachStateHasAShapeOfItsOwn()
    {
        std::set<QByteArray> shapes;
        for (const QString& state : allWords<StepState>()) {
            QFile icon(":/icons/" + lookOf(fromWord<StepState>(state)).icon + ".svg");
            QVERIFY2(icon.open(QIODevice::ReadOnly), qPrintable(state));
            QVERIFY(shapes.insert(icon.readAll()).second);
        }
    }

    void theChosenThemeShowsAtOnceAndIsRemembered()
    {
        TestConsole console;
        console.click("settingsLink");
        for (const ThemeName name : {ThemeName::Dark, ThemeName::Light}) {
            console.choose("theme", title(name));
            QCOMPARE(console.window.grab().toImage().pixelColor(200, 4).name(), themeNamed(name).page.name());
            QTRY_COMPARE(rememberedTheme(), name);
        }
    }
};

PENSTOCK_TEST(ThemeTest)
#include "ThemeTest.moc"
