#include "app/cli/Common.h"
#include "engine/control/JobLogs.h"
#include "engine/control/LoggingConfiguration.h"

namespace penstock::cli {
namespace {

Json entryJson(const LogEntry& entry)
{
    return Json::object(
        {{"time", entry.time}, {"level", entry.level}, {"logger", entry.logger}, {"message", entry.message}});
}

/// An empty result is easily taken for a quiet job, where the filter has a slip or the level was too high.
void explainLog(Invocation& call, const JobDetails& job, const LogFilter& filter, qint64 linesShown)
{
    if (linesShown == 0) {
        const bool isEmpty = JobLogs(call.engine()).open(job.id).end() == 0;
        call.remark(isEmpty ? "The log has no lines." : "No line matches.");
        if (!isEmpty && !filter.logger.isEmpty()) {
            const QStringList classes = LoggingConfiguration(call.engine()).classes(job.version);
            if (const LoggerStatus logger = loggerStatus(filter.logger, {}, classes); !logger.matchesClass)
                call.remark(unmatchedLoggerText(logger));
        }
    }
    if (job.linesBelowLevel > 0) {
        call.remark(phrase("{} To keep more from now on:\n  {}", linesBelowLevelText(job.linesBelowLevel),
                           call.suggestion({"pipeline", "version", "log", "level", "set", job.pipelineName,
                                            QString::number(job.versionNumber), "--root", "debug"})));
    }
}

void printJobLog(Invocation& call)
{
    const LogFilter filter{call.choice<LogLevel>("--level").value_or(LogLevel::Debug), call.text("--logger"),
                           call.text("--grep")};
    JobDetails job = givenJob(call);
    const bool asJson = call.format() == Format::Json;
    Listing entries(call, {});
    qint64 linesShown = 0;
    const auto show = [&](qint64, std::string_view line) {
        ++linesShown;
        if (asJson) {
            entries.add({}, entryJson(logformat::parse(line)), {});
        } else {
            printBytes(line);
            printBytes("\n");
        }
        return true;
    };
    JobLogs logs(call.engine());
    if (call.has("--follow"))
        job = logs.follow(job.id, filter, show, flushOutput, call.interruption().token());
    else
        logs.open(job.id).read({}, filter, show);
    if (asJson)
        entries.finish({});
    explainLog(call, job, filter, linesShown);
}

Json loggerJson(const LoggerStatus& logger)
{
    return Json::object({{"name", logger.name},
                         {"level", logger.set},
                         {"effectiveLevel", logger.inEffect},
                         {"matchesClass", logger.matchesClass},
                         {"nearestClass", logger.nearestClass}});
}

void printLevels(Invocation& call, const VersionId& version)
{
    LoggingConfiguration configuration(call.engine());
    const LogLevels levels = configuration.levels(version);
    const std::vector<LoggerStatus> tree = loggerTree(levels, configuration.classes(version));
    std::vector<Json> below;
    std::ranges::transform(tree.begin() + 1, tree.end(), std::back_inserter(below), loggerJson);
    const Json json = Json::object({{"root", levels.root}, {"loggers", levels.loggers}, {"tree", below}});
    call.result(version.text(), json, [&] {
        Table table({"LOGGER", "SET TO", "IN EFFECT"});
        for (const LoggerStatus& logger : tree) {
            table.add({logger.name.isEmpty() ? "(root)" : QString(2 * logger.depth, ' ') + logger.name,
                       logger.set ? word(*logger.set) : "-", word(logger.inEffect)});
        }
        table.finish();
    });
    for (const LoggerStatus& logger : tree) {
        if (!logger.matchesClass)
            call.remark(unmatchedLoggerText(logger));
    }
}

void setLevels(Invocation& call)
{
    LevelChanges changes;
    if (const auto root = call.choice<LogLevel>("--root"))
        changes[QString()] = root;
    for (const auto& [logger, level] : call.pairs("--logger"))
        changes[logger] = fromWord<LogLevel>(level);
    const auto file = call.optionalText("--log4j-properties");
    if (changes.empty() && !file)
        throw WrongUsage("Say what to set: --root LEVEL, --logger NAME=LEVEL or --log4j-properties FILE.");

    const VersionId version = givenVersion(call).id;
    LoggingConfiguration configuration(call.engine());
    if (file)
        configuration.replace(version, withChanges(LoggingConfiguration::readLog4jProperties(*file), changes));
    else
        configuration.set(version, changes);
    printLevels(call, version);
}

void unsetLevels(Invocation& call)
{
    if (!call.has("--logger"))
        throw WrongUsage("Say which logger is to inherit its level again: --logger NAME.");
    const VersionId version = givenVersion(call).id;
    LoggingConfiguration(call.engine()).unset(version, call.all("--logger"));
    printLevels(call, version);
}

} // namespace

Commands logCommands()
{
    const QString levels = listed(allWords<LogLevel>(), "or");
    return {
        {"job log",
         "Prints a job's log.",
         "1a2b3c4d --follow --level warn",
         {jobArgument()},
         {{"--follow", "", "Go on printing lines until the job has ended"},
          {"--level", "LEVEL", "Only this level and above: " + levels},
          {"--logger", "NAME", "Only this logger and those below it. A step's is WORKFLOW.STEP"},
          {"--grep", "TEXT", "Only lines with this text, in upper or lower case. It is no pattern"}},
         printJobLog},
        {"pipeline version log", "What a version's jobs log."},
        {"pipeline version log level", "A version's log levels, which hold for all of its jobs."},
        {"pipeline version log level get",
         "Shows the version's loggers, with the level that is set and the one in effect.",
         "purchases 1",
         versionArguments(),
         {},
         [](Invocation& call) { printLevels(call, givenVersion(call).id); }},
        {"pipeline version log level set",
         "Sets levels, also for a job that is running.",
         "purchases 1 --root info --logger purchases.Parser=debug",
         versionArguments(),
         {{"--root", "LEVEL", "For loggers that have no other: " + levels},
          {"--logger", "NAME=LEVEL", "For a logger and those below it", Option::Takes::OneEachTime},
          {"--log4j-properties", "FILE", "Replace all levels with those in a file for log4j 1 or 2"}},
         setLevels},
        {"pipeline version log level unset",
         "Makes a logger inherit its level again.",
         "purchases 1 --logger purchases.Parser",
         versionArguments(),
         {{"--logger", "NAME", "A logger that has a level of its own", Option::Takes::OneEachTime}},
         unsetLevels},
    };
}

} // namespace penstock::cli
