#include "views/window/Sidebar.h"

#include "engine/control/Projects.h"

namespace penstock {

Sidebar::Sidebar(Console console)
    : m_navigator(console.navigator)
    , m_back(makeArrow("Back", "left", QKeySequence::Back, &Navigator::back))
    , m_forward(makeArrow("Forward", "right", QKeySequence::Forward, &Navigator::forward))
    , m_project(new Choice("scope", "Project", {{{}, "All projects"}}))
    , m_status((new Label({}, Label::Role::Body, "engineStatus"))->wrapping())
    , m_projects(console.backend)
{
    setObjectName("sidebar");
    setFixedWidth(188);
    QVBoxLayout* layout = column(this, 2);
    layout->setContentsMargins(10, 16, 10, 14);
    QHBoxLayout* top = row({new Label("Penstock", Label::Role::Subtitle), nullptr, m_back, m_forward}, 0);
    top->insertSpacing(0, 10);
    layout->addLayout(top);
    layout->addSpacing(8);
    layout->addWidget(m_project);
    layout->addSpacing(12);
    for (const PageEntry& page : allPages()) {
        if (m_sections.contains(page.section))
            continue;
        QPushButton* button =
            makeButton(page.section, page.name + "Link", this, [this, &page] { m_navigator.open({page.name}); });
        m_sections[page.section] = button;
        button->setCheckable(true);
        button->setShortcut(phrase("Ctrl+{}", m_sections.size()));
        button->setToolTip(button->shortcut().toString(QKeySequence::NativeText));
        layout->addWidget(button);
    }
    layout->addStretch();
    m_status->setIndent(10);
    layout->addWidget(m_status);

    connect(&m_navigator, &Navigator::moved, this, &Sidebar::showPlace);
    connect(m_project, &Choice::currentIndexChanged, this, [this] {
        const Scope scope = m_project->key().isEmpty() ? Scope() : ProjectId(m_project->key());
        if (scope == m_navigator.scope())
            return;
        // What is selected may not be in that project, and a thing that is asked for by ID widens the scope.
        if (m_navigator.place().page != "job")
            m_navigator.amend({});
        m_navigator.setScope(scope);
    });
    m_projects.run([](const Engine& engine) { return Projects(engine).list(); },
                   [this](const std::vector<Project>& projects) {
                       std::vector<Choice::Option> options{{{}, "All projects"}};
                       for (const Project& project : projects)
                           options.push_back({project.id.text(), project.name});
                       m_project->setOptions(options);
                   });
    keepLive(this, console.backend, [this] { m_projects.repeat(); });
    showPlace();
}

void Sidebar::setStatus(const QString& status)
{
    m_status->setText(status);
}

QPushButton* Sidebar::makeArrow(const QString& name, const QString& icon, QKeySequence::StandardKey key,
                                void (Navigator::*move)())
{
    QPushButton* button = makeButton({}, name.toLower(), this, [this, move] { (m_navigator.*move)(); });
    button->setAccessibleName(name);
    button->setProperty("role", "arrow");
    button->setIcon(QIcon(":/icons/" + icon + ".svg"));
    button->setShortcut(key);
    button->setToolTip(phrase("{} ({})", name, button->shortcut().toString(QKeySequence::NativeText)));
    return button;
}

void Sidebar::showPlace()
{
    m_back->setEnabled(m_navigator.canGoBack());
    m_forward->setEnabled(m_navigator.canGoForward());
    m_project->choose(m_navigator.scope().value_or(ProjectId()).text());
    const auto page = std::ranges::find(allPages(), m_navigator.place().page, &PageEntry::name);
    for (const auto& [section, button] : m_sections)
        button->setChecked(section == page->section);
}

} // namespace penstock
