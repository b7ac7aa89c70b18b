#include "views/templates/NewTemplateDialog.h"

#include "engine/core/Names.h"

#include <QRegularExpression>

namespace penstock {
namespace {

QStringList idsIn(const QString& text)
{
    static const QRegularExpression separator(R"([\s,]+)");
    return text.split(separator, Qt::SkipEmptyParts);
}

} // namespace

NewTemplateDialog::NewTemplateDialog(Console console, QWidget* parent)
    : FormDialog(console, parent, "newTemplateDialog", "New template", "Create")
    , m_package(new PackageField(console.backend, [this](const auto& workflow) { showWorkflow(workflow); }))
    , m_environment(new Choice("environment", "Environment"))
    , m_parameters(new ParameterFields)
    , m_resources(new ResourceFields)
    , m_environments(console.backend)
{
    m_package->setRequired();
    form()->addField("Package", m_package);
    m_entryPoint = form()->addText("Entry point", "entryPoint", "The workflow's file in the package",
                                   [](const QString& text) { checkName("entry point", text); });
    m_entryPoint->setText(m_package->source().entryPoint);
    m_name = form()->addText("Name", "name", {}, [](const QString& name) { checkName("name", name); });
    m_description = form()->addText("Description", "description", "Optional");
    m_project = addProjectChoice();
    form()->addField("Environment", m_environment);
    m_inputIds = form()->addText("More input IDs", "inputIds", "Optional: catalog IDs beyond the workflow's inputs",
                                 [](const QString& text) {
                                     for (const QString& id : idsIn(text))
                                         checkIdentifier("input catalog ID", id);
                                 });
    form()->addWide(m_parameters);
    form()->addWide(m_resources);

    connect(m_entryPoint, &QLineEdit::textEdited, m_package, &PackageField::setEntryPoint);
    connect(m_inputIds, &QLineEdit::textEdited, this,
            [this](const QString& text) { m_package->setInputCatalogIds(idsIn(text)); });
    onSubmit([this] { create(); });
    loadEnvironments();
}

void NewTemplateDialog::showWorkflow(const std::optional<WorkflowSummary>& workflow)
{
    m_parameters->setParameters(workflow ? workflow->parameters : Parameters());
    if (!workflow)
        return;
    if (!m_name->isModified())
        m_name->setText(workflow->name);
    if (!m_entryPoint->isModified())
        m_entryPoint->setText(m_package->source().entryPoint);
}

void NewTemplateDialog::loadEnvironments()
{
    m_environments.run([](const Engine& engine) { return Templates(engine).environments(); },
                       [this](const std::vector<Environment>& environments) {
                           connect(m_environment, &Choice::currentIndexChanged, this, [this, environments](int index) {
                               m_resources->setEnvironment(environments.at(index));
                           });
                           std::vector<Choice::Option> options;
                           for (const Environment& environment : environments)
                               options.push_back({environment.id, environment.id});
                           m_environment->setOptions(options);
                       });
}

void NewTemplateDialog::create()
{
    const auto [package, entryPoint] = m_package->source();
    const TemplateRequest request{m_name->text(),
                                  m_environment->key(),
                                  package,
                                  entryPoint,
                                  idsIn(m_inputIds->text()),
                                  m_description->text(),
                                  m_parameters->values(),
                                  m_resources->cluster()};
    performAndOpen([request, project = ProjectId(m_project->key())](const Engine& engine) {
        return placeOf(Templates(engine).create(project, request).id);
    });
}

} // namespace penstock
