#include "engine/definition/DeployConfig.h"

#include "engine/core/Hrn.h"
#include "engine/core/Names.h"
#include "engine/core/Timetable.h"
#include "engine/definition/Yaml.h"
#include "engine/logging/Levels.h"
#include "engine/system/Files.h"

namespace penstock {
namespace {

bool readSwitch(const YamlValue* value)
{
    if (value && !QStringList{"true", "false"}.contains(value->text(), Qt::CaseInsensitive))
        value->refuse(phrase("{} must be true or false.", value->key()));
    return value && value->text().compare("true", Qt::CaseInsensitive) == 0;
}

std::optional<Schedule> readSchedule(const YamlValue& mapping)
{
    mapping.allowOnly({"cron", "timezone", "catchUp", "onlyOnChange", "onChange"});
    const bool onChange = readSwitch(mapping.find("onChange"));
    const YamlValue* cron = mapping.find("cron");
    if (!cron) {
        for (const YamlValue& entry : mapping.entries()) {
            if (entry.key() != "onChange")
                entry.refuse(phrase("{} needs a cron expression beside it.", entry.key()));
        }
        return onChange ? std::optional(Schedule{.onChange = true}) : std::nullopt;
    }
    if (onChange)
        mapping.refuse(
            "Give cron or onChange. To run at the ticks that follow a change, add onlyOnChange: true to cron.");
    Schedule schedule{.cron = cron->nonEmptyText(), .onChange = readSwitch(mapping.find("onlyOnChange"))};
    if (const YamlValue* zone = mapping.find("timezone"))
        schedule.timezone = QString::fromUtf8(zone->convert(zoneNamed).id());
    if (const YamlValue* catchUp = mapping.find("catchUp"))
        schedule.catchUp = catchUp->word<CatchUp>();
    return cron->here([&] { return checkedSchedule(schedule); });
}

QString readCatalogName(const YamlValue& value)
{
    value.convert(Hrn::forCatalog);
    return value.text();
}

void readCatalogs(const YamlValue& mapping, DeployConfig& config)
{
    mapping.allowOnly({"output", "inputs"});
    if (const YamlValue* output = mapping.find("output"))
        config.outputCatalog = readCatalogName(*output);
    if (const YamlValue* inputs = mapping.find("inputs")) {
        for (const YamlValue& input : inputs->entries()) {
            input.here([&] { checkIdentifier("input catalog ID", input.key()); });
            config.inputCatalogs[input.key()] = readCatalogName(input);
        }
    }
}

LogLevels readLogging(const YamlValue& mapping)
{
    mapping.allowOnly({"root", "loggers"});
    LogLevels levels;
    if (const YamlValue* root = mapping.find("root"))
        levels.root = root->word<LogLevel>();
    if (const YamlValue* loggers = mapping.find("loggers")) {
        for (const YamlValue& logger : loggers->entries()) {
            logger.here([&] { checkLoggerName(logger.key()); });
            levels.loggers[logger.key()] = logger.word<LogLevel>();
        }
    }
    return levels;
}

} // namespace

DeployConfig readDeployConfig(const QString& path, const QStringList& environments)
{
    const YamlValue file = YamlValue::parse(readTextFile(path, path), path);
    file.allowOnly({"environment", "schedule", "catalogs", "parameters", "logging"});
    DeployConfig config;
    if (const YamlValue* environment = file.find("environment")) {
        config.environment = environment->nonEmptyText();
        if (!environments.contains(config.environment))
            environment->refuse(
                phrase("There is no environment \"{}\". Use {}.", config.environment, listed(environments, "or")));
    }
    if (const YamlValue* schedule = file.find("schedule"))
        config.schedule = readSchedule(*schedule);
    if (const YamlValue* catalogs = file.find("catalogs"))
        readCatalogs(*catalogs, config);
    if (const YamlValue* parameters = file.find("parameters")) {
        for (const YamlValue& parameter : parameters->entries())
            config.parameters[parameter.key()] = parameter.text();
    }
    if (const YamlValue* logging = file.find("logging"))
        config.logging = readLogging(*logging);
    return config;
}

} // namespace penstock
