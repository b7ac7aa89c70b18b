#include "engine/control/Json.h"

#include "engine/control/QuickStart.h"
#include "engine/control/Templates.h"

namespace penstock {
namespace {

Json clusterJson(const ClusterConfiguration& cluster)
{
    return Json::object({{"workers", cluster.workers},
                         {"workerUnits", cluster.workerUnits},
                         {"workerResourceProfileId", cluster.workerProfile},
                         {"supervisorUnits", cluster.supervisorUnits},
                         {"supervisorResourceProfileId", cluster.supervisorProfile}});
}

Json scheduleJson(const Activation& activation)
{
    if (!activation.schedule)
        return {};
    const Schedule& schedule = *activation.schedule;
    const bool hasTicks = !schedule.cron.isEmpty();
    return Json::object({{"cron", textOrNull(schedule.cron)},
                         {"timezone", textOrNull(schedule.timezone)},
                         {"catchUp", hasTicks ? Json(schedule.catchUp) : Json()},
                         {"onlyOnChange", hasTicks && schedule.onChange},
                         {"onChange", !hasTicks},
                         {"description", scheduleInWords(schedule)},
                         {"nextTime", activation.pausedAt ? Json() : Json(activation.nextTick)}});
}

Json pinsJson(const InputPins& pins)
{
    Json::Fields fields;
    for (const auto& [inputId, pin] : pins) {
        fields.emplace_back(
            inputId,
            Json::object(
                {{"version", pin.version}, {"processingType", pin.processing}, {"sinceVersion", pin.sinceVersion}}));
    }
    return Json::object(fields);
}

Json valueJson(const Value& value)
{
    using enum Value::Type;
    if (value.text && (value.type == Integer || value.type == Decimal))
        return Json::number(*value.text);
    if (value.text && value.type == Boolean)
        return *value.text == "true";
    return value.text;
}

} // namespace

Json textOrNull(const QString& text)
{
    return text.isEmpty() ? Json() : Json(text);
}

Json toJson(const Project& project)
{
    return Json::object({{"id", project.id},
                         {"hrn", Hrn::forProject(project.id)},
                         {"name", project.name},
                         {"created", project.created},
                         {"linkedCatalogs", project.linkedCatalogs}});
}

Json toJson(const Catalog& catalog)
{
    return Json::object({{"id", catalog.hrn.resource()},
                         {"hrn", catalog.hrn},
                         {"projectId", catalog.project},
                         {"created", catalog.created},
                         {"version", catalog.version}});
}

Json toJson(const CatalogVersion& version)
{
    return Json::object({{"version", version.number},
                         {"created", version.created},
                         {"jobId", version.job},
                         {"cause", version.cause},
                         {"changedLayers", version.changedLayers}});
}

Json toJson(const Column& column)
{
    return Json::object({{"name", column.name}, {"type", column.type}});
}

Json toJson(const Layer& layer)
{
    QStringList files;
    for (const DataFile& file : layer.content.files)
        files << file.path;
    const bool linked = layer.kind == LayerKind::Linked;
    return Json::object({{"name", layer.name},
                         {"kind", layer.kind},
                         {"rows", linked ? Json() : Json(layer.content.rows())},
                         {"columns", linked ? Json() : Json(layer.content.schema)},
                         {"patterns", layer.patterns},
                         {"files", files},
                         {"changedInVersion", layer.changedInVersion},
                         {"writerPipelineId", layer.writer}});
}

Json toJson(const ResourceProfile& profile)
{
    return Json::object({{"id", profile.id},
                         {"description", profile.description},
                         {"threads", profile.threads},
                         {"memoryBytes", profile.memoryBytes}});
}

Json toJson(const Environment& environment)
{
    return Json::object({{"id", environment.id},
                         {"description", environment.description},
                         {"type", environment.type},
                         {"resourceProfiles", environment.profiles}});
}

Json toJson(const Example& example)
{
    return Json::object({{"name", example.name}, {"description", example.description}});
}

Json toJson(const WorkflowSummary& workflow)
{
    Json::Fields parameters;
    for (const auto& [name, value] : workflow.parameters)
        parameters.emplace_back(name, valueJson(value));
    return Json::object({{"name", workflow.name},
                         {"description", workflow.description},
                         {"inputCatalogIds", workflow.inputCatalogIds},
                         {"inputs", workflow.inputs},
                         {"steps", workflow.steps},
                         {"outputLayers", workflow.outputLayers},
                         {"parameters", Json::object(parameters)}});
}

Json toJson(const Pipeline& pipeline)
{
    return Json::object({{"id", pipeline.id},
                         {"name", pipeline.name},
                         {"description", pipeline.description},
                         {"projectId", pipeline.project},
                         {"created", pipeline.created}});
}

Json toJson(const Template& pipelineTemplate)
{
    // A template is whole once it exists, and never changes.
    return Json::object({{"id", pipelineTemplate.id},
                         {"name", pipelineTemplate.name},
                         {"description", pipelineTemplate.description},
                         {"projectId", pipelineTemplate.project},
                         {"state", QString("ready")},
                         {"created", pipelineTemplate.created},
                         {"updated", pipelineTemplate.created},
                         {"packageId", pipelineTemplate.package},
                         {"entryPointClassName", pipelineTemplate.entryPoint},
                         {"runtimeEnvironment", pipelineTemplate.environment},
                         {"inputCatalogIds", pipelineTemplate.inputCatalogIds},
                         {"defaultRuntimeConfiguration", pipelineTemplate.defaultRuntimeConfig},
                         {"defaultClusterConfiguration", clusterJson(pipelineTemplate.defaultCluster)}});
}

Json toJson(const Version& version, const std::optional<JobId>& newestJob)
{
    return Json::object({{"id", version.id},
                         {"name", version.name},
                         {"versionNumber", version.number},
                         {"state", version.state},
                         {"pipelineId", version.pipeline},
                         {"pipelineTemplateId", version.pipelineTemplate},
                         {"created", version.created},
                         {"updated", version.updated},
                         {"inputCatalogs", version.catalogs.inputs},
                         {"outputCatalog", version.catalogs.output},
                         {"schedule", scheduleJson(version.activation)},
                         {"pinnedInputs", pinsJson(version.activation.pins)},
                         {"pausedAt", version.activation.pausedAt},
                         {"upgradingTo", version.activation.upgradeTo},
                         {"runtimeConfiguration", version.runtimeConfig},
                         {"clusterConfiguration", clusterJson(version.cluster)},
                         {"loggingUrl", newestJob ? Json(jobUrl(*newestJob)) : Json()},
                         {"pipelineUiUrl", versionUrl(version.id)}});
}

Json toJson(const SkippedTicks& ticks)
{
    return Json::object(
        {{"first", ticks.first}, {"last", ticks.last}, {"count", ticks.count}, {"reason", ticks.reason}});
}

Json toJson(const StepRecord& step)
{
    return Json::object({{"name", step.name},
                         {"kind", step.kind},
                         {"state", step.state},
                         {"attempts", step.attempts},
                         {"started", step.started},
                         {"ended", step.ended},
                         {"counters", step.counters}});
}

Json toJson(const JobDetails& job)
{
    Json::Fields metrics;
    for (const auto& [name, digits] : job.metrics)
        metrics.emplace_back(name, Json::number(digits));
    return Json::object({{"id", job.id},
                         {"pipelineId", job.pipeline},
                         {"pipelineName", job.pipelineName},
                         {"pipelineVersionId", job.version},
                         {"versionNumber", job.versionNumber},
                         {"projectId", job.project},
                         {"type", job.type},
                         {"state", job.state},
                         {"activity", textOrNull(job.activity)},
                         {"trigger", job.trigger},
                         {"scheduledTime", job.tick.time},
                         {"attempts", job.attempts},
                         {"retryOf", job.retryOf},
                         {"created", job.created},
                         {"started", job.started},
                         {"ended", job.ended},
                         {"error", job.error ? Json(job.error->message) : Json()},
                         {"failedStep", job.error ? textOrNull(job.error->step) : Json()},
                         {"inputCatalogs", job.catalogs.inputs},
                         {"inputVersions", job.inputVersions},
                         {"outputCatalog", job.catalogs.output},
                         {"outputVersion", job.outputVersion},
                         {"rowsPublished", job.rowsPublished},
                         {"runtimeConfiguration", job.runtimeConfig},
                         {"loggingUrl", jobUrl(job.id)},
                         {"metrics", Json::object(metrics)},
                         {"steps", job.steps}});
}

} // namespace penstock
