#include "views/pipelines/PipelineDialogs.h"

#include "engine/control/QuickStart.h"
#include "engine/control/Versions.h"
#include "engine/core/Names.h"
#include "views/forms/Fields.h"

namespace penstock {
namespace {

class NewPipelineDialog : public FormDialog {
public:
    NewPipelineDialog(Console console, QWidget* parent)
        : FormDialog(console, parent, "newPipelineDialog", "New pipeline", "Create")
        , m_package(new PackageField(console.backend, [this](const auto& workflow) { showWorkflow(workflow); }))
    {
        addNote("From a package with a pipeline.yaml, Penstock makes the pipeline with its template, catalogs and "
                "first version. Without one, it makes an empty pipeline to add versions to.");
        form()->addField("Package", m_package);
        m_name = form()->addText("Name", "name", {}, [](const QString& name) { checkName("name", name); });
        m_project = addProjectChoice();
        form()->addWide(m_inputs);
        form()->addWide(m_parameters);
        m_inputs->hide();
        connect(static_cast<QLineEdit*>(m_package->editor()), &QLineEdit::textChanged, this, [this] {
            m_name->setEnabled(m_package->path().isEmpty());
            m_name->setPlaceholderText(m_name->isEnabled() ? "" : "The name in the workflow");
            Form::fieldOf(m_name)->setProblem({});
        });
        onSubmit([this] { create(); });
    }

private:
    void showWorkflow(const std::optional<WorkflowSummary>& workflow)
    {
        m_inputs->clear();
        m_inputNames = workflow ? workflow->inputs : QStringList();
        m_parameters->setParameters(workflow ? workflow->parameters : Parameters());
        if (workflow) {
            const QSignalBlocker unchecked(m_name);
            m_name->setText(workflow->name);
        }
        if (!m_inputNames.isEmpty())
            m_inputs->addWide(new Label("Input files", Label::Role::Heading));
        for (const QString& input : m_inputNames) {
            auto* editor = named(new QLineEdit(m_patterns[input]), "input." + input, input);
            editor->setPlaceholderText("A file or pattern, else those that the workflow names");
            connect(editor, &QLineEdit::textChanged, this,
                    [this, input](const QString& text) { m_patterns[input] = text.trimmed(); });
            m_inputs->addField(input, editor, makeBrowseButton("File…", editor, Pick::File));
        }
    }

    void create()
    {
        const ProjectId project(m_project->key());
        if (m_package->path().isEmpty()) {
            return performAndOpen(
                [project, name = m_name->text()](const Engine& engine) {
                    return placeOf(Pipelines(engine).create(project, name).id);
                },
                m_name);
        }
        RunRequest request{.package = m_package->path(), .runtimeConfig = m_parameters->values()};
        for (const QString& input : m_inputNames) {
            if (!m_patterns[input].isEmpty())
                request.inputs[input] = {m_patterns[input]};
        }
        performAndOpen([project, request](const Engine& engine) {
            return placeOf(QuickStart(engine).prepare(project, request).id);
        });
    }

    PackageField* m_package;
    QLineEdit* m_name = nullptr;
    Choice* m_project = nullptr;
    Form* m_inputs = new Form;
    ParameterFields* m_parameters = new ParameterFields;
    QStringList m_inputNames;
    std::map<QString, QString> m_patterns;
};

} // namespace

void askForPipeline(Console console, QWidget* parent)
{
    (new NewPipelineDialog(console, parent))->open();
}

void askForRun(Console console, QWidget* parent, const VersionFacts& facts)
{
    auto* dialog = new FormDialog(console, parent, "runDialog", "Run " + facts.title(), "Run");
    dialog->addNote("These values hold for this one job. The version stays as it is.");
    auto* parameters = new ParameterFields;
    dialog->form()->addWide(parameters);
    parameters->setParameters(facts.parameters);
    dialog->onSubmit([dialog, parameters, id = facts.version.id] {
        dialog->performAndOpen([id, values = parameters->values()](const Engine& engine) {
            return placeOf(Versions(engine).trigger(id, {values}));
        });
    });
    dialog->open();
}

} // namespace penstock
