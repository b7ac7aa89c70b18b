#include "views/settings/SettingsPage.h"

#include "engine/control/Templates.h"
#include "models/RowsModel.h"
#include "views/alerts/MailServerCard.h"
#include "views/forms/FormDialog.h"
#include "views/logs/SecretsCard.h"
#include "views/settings/Preferences.h"
#include "views/settings/ProjectsCard.h"
#include "views/settings/UpkeepCards.h"
#include "views/widgets/Layouts.h"

namespace penstock {
namespace {

std::vector<TableRow> profileRows(const Engine& engine)
{
    std::vector<TableRow> rows;
    for (const Environment& environment : Templates(engine).environments()) {
        for (const ResourceProfile& profile : environment.profiles) {
            rows.push_back({environment.id + '/' + profile.id,
                            {{.text = environment.id, .toolTip = environment.description, .strong = true},
                             {profile.id},
                             {profile.description},
                             {grouped(profile.threads)},
                             {memoryText(profile.memoryBytes)}}});
        }
    }
    return rows;
}

} // namespace

SettingsPage::SettingsPage(Console console)
    : ConsolePage(console)
    , m_environments(console.backend)
    , m_remember(console.backend)
{
    auto* content = new QWidget;
    QVBoxLayout* cards = column(content);
    cards->addWidget(makeGeneral());
    cards->addWidget(new ProjectsCard(console));
    cards->addWidget(new MailServerCard(console));
    cards->addWidget(new SecretsCard(console));
    cards->addWidget(new RetentionCard(console));
    cards->addWidget(new BackupCard(console));
    cards->addWidget(makeEnvironments());
    cards->addStretch();
    auto* heading = new Label("Settings", Label::Role::Title);
    heading->setFixedHeight(30);
    QVBoxLayout* layout = column(this);
    layout->addWidget(heading);
    layout->addWidget(scrolling(content), 1);
}

Card* SettingsPage::makeGeneral()
{
    auto* theme = new Choice("theme", "Theme", optionsOf<ThemeName>());
    theme->setFixedWidth(140);
    theme->choose(word(&currentTheme() == &themeNamed(ThemeName::Dark) ? ThemeName::Dark : ThemeName::Light));
    connect(theme, &Choice::currentIndexChanged, this, [this, theme] {
        const ThemeName name = *theme->value<ThemeName>();
        applyTheme(name);
        m_remember.run([name](const Engine&) { rememberTheme(name); }, [] {});
    });
    auto* folder = named(new QLineEdit(m_console.backend.workspace().folder()), "workspaceFolder", {});
    folder->setReadOnly(true);
    folder->setToolTip("To use another, start penstock-console with --workspace DIR");
    auto* form = new Form;
    auto* card = new Card("General", form);
    form->addField("Theme", theme)->setFixedWidth(theme->width());
    form->addField("Workspace", folder);
    return card;
}

Card* SettingsPage::makeEnvironments()
{
    auto* model = new RowsModel(
        {{"Environment"}, {"Profile"}, {"Description"}, {"Threads per unit", true}, {"Memory per unit", true}}, this);
    auto* table = new Table("environments", "Environments and their resource profiles", model,
                            {200, 100, Table::stretch, 130, 130});
    fitToRows(table, 1, 10);
    m_environments.run(&profileRows, [model](const std::vector<TableRow>& rows) { model->setRows(rows); });
    keepLive(table, m_console.backend, [this] { m_environments.repeat(); });
    return new Card("Environments", table);
}

} // namespace penstock
