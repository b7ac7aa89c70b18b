#include "app/cli/Invocation.h"
#include "engine/system/Supervisor.h"

#include <QCoreApplication>

#include <csignal>

namespace penstock::cli {
namespace {

enum ExitStatus { Done = 0, Usage = 1, InvalidValue = 2, FailedOrRefused = 3, Missing = 4 };

Commands allCommands()
{
    Commands all;
    for (const auto noun : {
             runCommands,
             projectCommands,
             catalogCommands,
             pipelineCommands,
             templateCommands,
             versionCommands,
             lifecycleCommands,
             scheduleCommands,
             jobCommands,
             logCommands,
             metricCommands,
             secretCommands,
             alertCommands,
             alertChannelCommands,
             alertRuleCommands,
             workspaceCommands,
             serveCommands,
         })
        std::ranges::move(noun(), std::back_inserter(all));
    return all;
}

ExitStatus report(const std::exception& error, ExitStatus status)
{
    tell("penstock: " + QString::fromUtf8(error.what()));
    return status;
}

ExitStatus execute(int argc, char** argv)
{
    try {
        const Commands commands = allCommands();
        if (const auto line = parseCommandLine(commands, argc, argv)) {
            Invocation invocation(line->values);
            line->command.run(invocation);
        }
        flushOutput();
        return Done;
    } catch (const ReaderGone&) {
        return Done;
    } catch (const WrongUsage& error) {
        return report(error, Usage);
    } catch (const Invalid& error) {
        return report(error, InvalidValue);
    } catch (const NotFound& error) {
        return report(error, Missing);
    } catch (const std::exception& error) {
        return report(error, FailedOrRefused);
    }
}

} // namespace
} // namespace penstock::cli

int main(int argc, char** argv)
{
    penstock::superviseIfAsked(argc, argv);
    // A closed pipe must not end a job. Unlike ignoring the signal, a handler is not passed on to users' commands.
    std::signal(SIGPIPE, [](int) {});
    // Qt is shown no arguments, since it would take some for its own.
    int qtArguments = 1;
    const QCoreApplication application(qtArguments, argv);
    return penstock::cli::execute(argc, argv);
}
