#include "views/pipelines/PipelinesPage.h"

#include "engine/control/Dashboard.h"
#include "engine/control/Jobs.h"
#include "engine/control/Versions.h"
#include "views/dashboard/Examples.h"
#include "views/forms/FormDialog.h"
#include "views/pipelines/PipelineDialogs.h"

namespace penstock {

PipelinesPage::PipelinesPage(Console console)
    : BrowserPage(console, "Pipelines", "No pipelines yet. Start with New pipeline, or with one of the examples.",
                  [](const Engine& engine, const Scope& scope) {
                      return pipelineTree(Pipelines(engine).listWithVersions(scope), scope);
                  })
    , m_delete(makeButton("Delete pipeline", "deletePipeline", this, [this] { remove(); }))
    , m_newVersion(makeButton("New version", "newVersion", this, [this] { newVersion(); }))
    , m_version(new VersionPanel(console))
{
    addAction(makeExamplesButton(console, this));
    addAction(m_delete);
    addAction(makeButton("Deploy", "deploy", this, [this] { askToDeploy(m_console, this); }));
    addAction(m_newVersion);
    addAction(makeButton("New pipeline", "newPipeline", this, [this] { askForPipeline(m_console, this); }));
    detail()->addWidget(m_version);
}

void PipelinesPage::select(const QModelIndex& index)
{
    m_delete->setEnabled(false);
    m_newVersion->setEnabled(false);
    if (!index.isValid())
        return;
    const bool isVersion = index.parent().isValid();
    const PipelineId pipeline((isVersion ? index.parent() : index).data(KeyRole).toString());
    const auto picked = isVersion ? std::optional(VersionId(index.data(KeyRole).toString())) : std::nullopt;
    m_detail.run(
        [pipeline, picked](const Engine& engine) {
            Selected selected{Pipelines(engine).get(pipeline), std::ssize(Versions(engine).list(pipeline)),
                              Jobs(engine).count({.pipeline = pipeline})};
            const auto overview = Dashboard(engine).pipelines({.pipeline = pipeline}, {});
            if (!overview.empty() && overview.front().currentVersion)
                selected.facts = readVersionFacts(engine, picked.value_or(overview.front().currentVersion->id));
            return selected;
        },
        [this](const Selected& selected) { display(selected); }, showingErrors());
}

void PipelinesPage::display(const Selected& selected)
{
    m_selected = selected;
    m_delete->setEnabled(true);
    m_newVersion->setEnabled(true);
    if (!selected.facts)
        return showInstead(
            phrase("{} has no versions yet. New version binds a template to catalogs.", selected.pipeline.name));
    m_version->display(*selected.facts);
    showDetail();
}

void PipelinesPage::newVersion()
{
    askForVersion(m_console, this, m_selected.pipeline,
                  m_selected.facts ? std::optional(m_selected.facts->version) : std::nullopt);
}

void PipelinesPage::remove()
{
    confirmDelete(
        m_console, this, "pipeline " + m_selected.pipeline.name,
        phrase("The pipeline will be lost, with {} and the history and logs of {}. Its templates and the data "
               "that it published stay.",
               counted(m_selected.versionCount, "version"), counted(m_selected.jobCount, "job")),
        [id = m_selected.pipeline.id](const Engine& engine) { Pipelines(engine).remove(id); });
}

} // namespace penstock
