#include "views/dashboard/Examples.h"

#include "engine/control/QuickStart.h"
#include "engine/control/Versions.h"
#include "views/forms/FormDialog.h"

namespace penstock {

ExampleList::ExampleList(Console console)
    : m_console(console)
    , m_problem((new Label({}, Label::Role::Problem, "exampleProblem"))->wrapping())
    , m_start(console.backend)
{
    QVBoxLayout* layout = column(this, itemGap);
    // They are compiled in, so this reads no disk.
    for (const Example& example : QuickStart::examples()) {
        QVBoxLayout* texts = column(nullptr, 2);
        texts->addWidget(new Label(example.name, Label::Role::Heading));
        texts->addWidget((new Label(example.description.trimmed(), Label::Role::Muted))->wrapping());
        QPushButton* button =
            makeButton("Run", "run." + example.name, this, [this, name = example.name] { run(name); });
        button->setAccessibleName("Run " + example.name);
        QHBoxLayout* line = row({button}, cardGap);
        line->insertLayout(0, texts, 1);
        auto* card = new Card;
        card->body()->addLayout(line);
        layout->addWidget(card);
    }
    layout->addWidget(m_problem);
    m_problem->hide();
}

void ExampleList::run(const QString& name)
{
    setEnabled(false);
    m_problem->hide();
    m_start.run(
        [name, project = m_console.navigator.project()](const Engine& engine) {
            return Versions(engine).trigger(QuickStart(engine).prepareExample(project, name).id);
        },
        [this](const JobId& job) {
            setEnabled(true);
            m_console.navigator.open(placeOf(job));
        },
        [this](const QString& message) {
            setEnabled(true);
            m_problem->setText(message);
            m_problem->show();
        });
}

QPushButton* makeExamplesButton(Console console, QWidget* page)
{
    return makeButton("Examples", "examples", page, [console, page] {
        auto* dialog = new FormDialog(console, page, "examplesDialog", "Examples", {});
        dialog->setDismissText("Close");
        dialog->form()->addWide(new ExampleList(console));
        QObject::connect(&console.navigator, &Navigator::moved, dialog, &QDialog::accept);
        dialog->open();
    });
}

} // namespace penstock
