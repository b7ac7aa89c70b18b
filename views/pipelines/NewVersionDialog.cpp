#include "views/pipelines/PipelineDialogs.h"

#include "engine/control/Catalogs.h"
#include "engine/control/Versions.h"
#include "engine/core/Names.h"
#include "engine/definition/PipelineConfig.h"
#include "views/forms/Fields.h"

namespace penstock {
namespace {

class NewVersionDialog : public FormDialog {
public:
    NewVersionDialog(Console console, QWidget* parent, const Pipeline& pipeline, const std::optional<Version>& base)
        : FormDialog(console, parent, "newVersionDialog", "New version of " + pipeline.name, "Create")
        , m_pipeline(pipeline)
        , m_base(base)
        , m_chosen(base ? base->catalogs : CatalogBinding())
        , m_choices(console.backend)
        , m_templateDetails(console.backend)
        , m_configFile(console.backend)
    {
        m_name = form()->addText("Name", "name", {}, [](const QString& name) { checkName("name", name); });
        m_name->setText(pipeline.name);
        form()->addField("Template", m_template)->setCheck([this] {
            if (m_template->key().isEmpty())
                throw Invalid("This project has no template. Create one on the Templates page.");
        });
        auto* heading = new QWidget;
        heading->setLayout(
            row({new Label("Catalogs", Label::Role::Heading), nullptr,
                 makeButton(
                     "Load a pipeline-config.conf…", "loadConfig", this, [this] { pickConfig(); }, ButtonRole::Link)}));
        form()->addWide(heading);
        form()->addWide(m_configProblem);
        form()->addWide(m_catalogFields);
        form()->addWide(m_parameters);
        form()->addWide(m_resources);
        m_configProblem->hide();
        connect(m_template, &Choice::currentIndexChanged, this, [this] { loadTemplate(); });
        onSubmit([this] { create(); });
        loadChoices();
    }

private:
    struct TemplateDetails {
        Template source;
        Parameters parameters;
        Environment environment;
    };

    void loadChoices()
    {
        m_choices.run(
            [project = m_pipeline.project](const Engine& engine) {
                return std::pair(Templates(engine).list(project), Catalogs(engine).list(project));
            },
            [this](const std::pair<std::vector<Template>, std::vector<Catalog>>& found) {
                m_catalogs = found.second;
                std::vector<Choice::Option> options;
                for (const Template& each : found.first)
                    options.push_back(
                        {each.id.text(), each.name + " · " + timeText(each.created, m_console.backend.now())});
                m_template->setOptions(options);
                if (m_base)
                    m_template->choose(m_base->pipelineTemplate.text());
                Form::fieldOf(m_template)->check();
            });
    }

    void loadTemplate()
    {
        m_templateDetails.run(
            [id = TemplateId(m_template->key())](const Engine& engine) {
                Templates templates(engine);
                const Template source = templates.get(id);
                return TemplateDetails{source,
                                       withValues(templates.summary(id).parameters, source.defaultRuntimeConfig),
                                       templates.environment(source.environment)};
            },
            [this](const TemplateDetails& details) {
                m_inputIds = details.source.inputCatalogIds;
                showCatalogFields();
                m_parameters->setParameters(details.parameters, m_base ? m_base->runtimeConfig : RuntimeConfig());
                m_resources->setEnvironment(details.environment);
                if (m_resources->cluster() == m_presetCluster) {
                    m_presetCluster =
                        withDefaults(m_base ? m_base->cluster : ClusterConfiguration(), details.source.defaultCluster);
                    m_resources->setCluster(m_presetCluster);
                }
            },
            [this](const QString& message) { Form::fieldOf(m_template)->setProblem(message); });
    }

    void showCatalogFields()
    {
        m_catalogFields->clear();
        for (const QString& id : m_inputIds)
            addCatalogField("Input " + id, "input." + id, m_chosen.inputs[id], false);
        addCatalogField("Output", "output", m_chosen.output, true);
    }

    void addCatalogField(const QString& label, const QString& objectName, Hrn& chosen, bool mustOwn)
    {
        std::vector<Choice::Option> options{{{}, "Choose a catalog"}};
        for (const Catalog& catalog : m_catalogs) {
            if (!mustOwn || catalog.project == m_pipeline.project)
                options.push_back({catalog.hrn.text(), catalog.hrn.resource()});
        }
        auto* choice = new Choice(objectName, label, options);
        const bool isKnown = choice->choose(chosen.text());
        connect(choice, &Choice::currentIndexChanged, this, [choice, &chosen] { chosen = Hrn(choice->key()); });
        Field* field = m_catalogFields->addField(label, choice);
        field->setCheck([choice, mustOwn, &chosen] {
            if (!choice->key().isEmpty())
                return;
            throw Invalid(chosen.text().isEmpty() ? "Choose a catalog. New ones are made on the Catalogs page."
                                                  : phrase("This project cannot {} {}. Choose another.",
                                                           mustOwn ? "write to" : "read", chosen.text()));
        });
        if (!isKnown)
            field->check();
    }

    void pickConfig()
    {
        const auto tell = [this](const QString& problem) {
            m_configProblem->setText(problem);
            m_configProblem->setHidden(problem.isEmpty());
        };
        const auto take = [this, tell](const CatalogBinding& binding) {
            tell({});
            m_catalogFields->clear();
            m_chosen = binding;
            showCatalogFields();
        };
        pickPaths(this, Pick::File, "Load a pipeline-config.conf", "Configuration (*.conf);;All files (*)",
                  [this, tell, take](const QStringList& paths) {
                      m_configFile.run([paths](const Engine&) { return readPipelineConfig(paths.first()); }, take,
                                       tell);
                  });
    }

    void create()
    {
        VersionRequest request{
            m_name->text(),         m_pipeline.id,         TemplateId(m_template->key()), {.output = m_chosen.output},
            m_parameters->values(), m_resources->cluster()};
        for (const QString& id : m_inputIds)
            request.catalogs.inputs[id] = m_chosen.inputs[id];
        performAndOpen([request](const Engine& engine) { return placeOf(Versions(engine).create(request).id); });
    }

    Pipeline m_pipeline;
    std::optional<Version> m_base;
    CatalogBinding m_chosen; ///< Outlives the fields, which change with the template.
    ClusterConfiguration m_presetCluster;
    std::vector<Catalog> m_catalogs;
    QStringList m_inputIds;
    QLineEdit* m_name = nullptr;
    Choice* m_template = new Choice("template", "Template");
    Label* m_configProblem = (new Label({}, Label::Role::Problem, "configProblem"))->wrapping();
    Form* m_catalogFields = new Form;
    ParameterFields* m_parameters = new ParameterFields;
    ResourceFields* m_resources = new ResourceFields;
    Request m_choices;
    Request m_templateDetails;
    Request m_configFile;
};

} // namespace

void askForVersion(Console console, QWidget* parent, const Pipeline& pipeline, const std::optional<Version>& base)
{
    (new NewVersionDialog(console, parent, pipeline, base))->open();
}

} // namespace penstock
