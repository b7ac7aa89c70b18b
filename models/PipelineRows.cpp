#include "models/PipelineRows.h"

#include "engine/control/Catalogs.h"
#include "engine/control/Engine.h"
#include "engine/control/Jobs.h"
#include "engine/control/Schedules.h"
#include "engine/control/Versions.h"
#include "models/Navigator.h"
#include "models/ScheduleRows.h"
#include "models/Wording.h"

namespace penstock {
namespace {

TableCell listCell(const QStringList& items)
{
    return items.isEmpty() ? TableCell{.text = "None", .tone = Tone::Muted} : TableCell{items.join(", ")};
}

TableCell parametersCell(const Parameters& parameters)
{
    QStringList pairs;
    for (const auto& [name, value] : parameters)
        pairs << name + " = " + value.text.value_or("NULL");
    return listCell(pairs);
}

TableCell resourcesCell(const ClusterConfiguration& cluster)
{
    QStringList parts;
    if (cluster.workers)
        parts << counted(*cluster.workers, "worker");
    if (cluster.workerUnits)
        parts << counted(*cluster.workerUnits, "unit") + " each";
    if (cluster.workerProfile)
        parts << "profile " + *cluster.workerProfile;
    if (parts.isEmpty())
        parts << "Shares the whole machine";
    if (cluster.supervisorUnits)
        parts << counted(*cluster.supervisorUnits, "supervisor unit");
    if (cluster.supervisorProfile)
        parts << "supervisor profile " + *cluster.supervisorProfile;
    return listCell(parts);
}

TableCell nextTimesCell(const VersionFacts& facts, Time now)
{
    if (facts.nextTicks.empty())
        return nextRunCell(facts.version, now);
    QStringList times;
    QStringList exact;
    for (const Time tick : facts.nextTicks) {
        times << comingTimeText(tick, now);
        exact << exactTimeText(tick);
    }
    return {times.join(", "), exact.join('\n')};
}

std::vector<TableRow> activationRows(const VersionFacts& facts, Time now)
{
    const Activation& activation = facts.version.activation;
    std::vector<TableRow> rows;
    if (const auto& schedule = activation.schedule) {
        const QString words = scheduleInWords(schedule);
        rows.push_back(factRow("Schedule", {words, (words + '\n' + schedule->cron).trimmed()}));
        rows.push_back(factRow("Next", nextTimesCell(facts, now)));
        if (!schedule->cron.isEmpty())
            rows.push_back(factRow("Missed times", {catchUpText(schedule->catchUp)}));
    }
    for (const Version& other : facts.otherVersions) {
        const QString link = placeOf(other.id).link();
        if (other.id == activation.upgradeTo)
            rows.push_back(
                factRow("Upgrade", {.text = phrase("To v{}, when the running job ends", other.number), .link = link}));
        else if (other.state != VersionState::Ready)
            rows.push_back(factRow("Active version",
                                   {.text = phrase("v{}", other.number), .link = link, .state = lookOf(other.state)}));
    }
    return rows;
}

} // namespace

std::vector<TableRow> pipelineTree(const std::vector<PipelineWithVersions>& pipelines, const Scope& scope)
{
    std::vector<TableRow> rows;
    for (const auto& [pipeline, versions] : pipelines) {
        TableRow row{pipeline.id.text(),
                     {{.text = nameInScope(pipeline.name, pipeline.project, scope), .strong = true}}};
        for (const Version& version : versions) {
            row.children.push_back(
                {version.id.text(),
                 {{.text = phrase("v{}", version.number), .toolTip = version.name, .state = lookOf(version.state)}}});
        }
        rows.push_back(std::move(row));
    }
    return rows;
}

VersionFacts readVersionFacts(const Engine& engine, const VersionId& id)
{
    VersionFacts facts{.version = Versions(engine).get(id)};
    facts.pipeline = Pipelines(engine).get(facts.version.pipeline);
    facts.pipelineTemplate = Templates(engine).get(facts.version.pipelineTemplate);
    facts.parameters =
        withValues(Templates(engine).summary(facts.pipelineTemplate.id).parameters, facts.version.runtimeConfig);
    for (const Catalog& catalog : Catalogs(engine).list(facts.pipeline.project))
        facts.catalogVersions[catalog.hrn] = catalog.version;
    facts.jobCount = Jobs(engine).count({.version = id});
    for (const Job& job : Jobs(engine).list({.version = id}, {.limit = 1}))
        facts.lastJob = job;
    facts.otherVersions = Versions(engine).list(facts.pipeline.id);
    std::erase_if(facts.otherVersions, [&](const Version& other) { return other.id == id; });
    facts.nextTicks = Schedules::nextTicks(facts.version, 3);
    facts.skipped = Schedules(engine).skipped(facts.pipeline.id);
    for (const JobState state : {JobState::Submitted, JobState::Running}) {
        const std::vector<Job> live = Jobs(engine).list({.state = state, .version = id}, {.limit = 20});
        facts.isBackfilling |= std::ranges::count(live, Trigger::Backfill, &Job::trigger) > 0;
    }
    return facts;
}

const Version* VersionFacts::activeOther() const
{
    const auto found =
        std::ranges::find_if(otherVersions, [](const Version& other) { return other.state != VersionState::Ready; });
    return found == otherVersions.end() ? nullptr : &*found;
}

TableRow factRow(const QString& name, const TableCell& value)
{
    return {name, {{.text = name, .tone = Tone::Muted}, value}};
}

std::vector<TableRow> versionRows(const VersionFacts& facts, Time now)
{
    const auto catalogCell = [&](const Hrn& catalog) {
        const auto found = facts.catalogVersions.find(catalog);
        const bool isEmpty = found == facts.catalogVersions.end() || found->second == 0;
        return TableCell{.text = catalog.resource() + (isEmpty ? ", empty" : phrase(", version {}", found->second)),
                         .toolTip = catalog.text(),
                         .link = placeOf(catalog).link()};
    };
    const Template& source = facts.pipelineTemplate;
    const InputPins& pins = facts.version.activation.pins;
    std::vector<TableRow> rows = activationRows(facts, now);
    if (facts.lastJob) {
        const Job& job = *facts.lastJob;
        const Time time = job.started.value_or(job.created);
        rows.push_back(factRow("Latest job",
                               {.text = timeText(time, now),
                                .toolTip = exactTimeText(time),
                                .link = placeOf(job.id).link(),
                                .state = lookOf(job.state)}));
    }
    rows.push_back(
        factRow("Template", {.text = source.name + " · " + source.entryPoint, .link = placeOf(source.id).link()}));
    rows.push_back(factRow("Environment", {source.environment}));
    for (const auto& [id, catalog] : facts.version.catalogs.inputs) {
        TableCell cell = catalogCell(catalog);
        if (pins.contains(id))
            cell.text = phrase("{}, pinned to version {}", catalog.resource(), pins.at(id).version);
        rows.push_back(factRow("Input " + id, cell));
    }
    rows.push_back(factRow("Output", catalogCell(facts.version.catalogs.output)));
    rows.push_back(factRow("Parameters", parametersCell(facts.parameters)));
    rows.push_back(factRow("Resources", resourcesCell(facts.version.cluster)));
    rows.push_back(factRow("Name", {facts.version.name}));
    rows.push_back(factRow("Project", {facts.pipeline.project.text()}));
    rows.push_back(factRow("Created", timeCell(facts.version.created, now)));
    return rows;
}

std::vector<TableRow> templateRows(const Template& pipelineTemplate, const WorkflowSummary& workflow, Time now)
{
    return {
        factRow("Environment", {pipelineTemplate.environment}),
        factRow("Entry point", {pipelineTemplate.entryPoint}),
        factRow("Input catalogs", listCell(pipelineTemplate.inputCatalogIds)),
        factRow("Steps", listCell(workflow.steps)),
        factRow("Output layers", listCell(workflow.outputLayers)),
        factRow("Parameters", parametersCell(withValues(workflow.parameters, pipelineTemplate.defaultRuntimeConfig))),
        factRow("Resources", resourcesCell(pipelineTemplate.defaultCluster)),
        factRow("Project", {pipelineTemplate.project.text()}),
        factRow("Created", timeCell(pipelineTemplate.created, now)),
    };
}

Parameters withValues(Parameters parameters, const RuntimeConfig& config)
{
    for (const auto& [name, value] : config) {
        if (parameters.contains(name))
            parameters[name].text = value;
    }
    return parameters;
}

} // namespace penstock
