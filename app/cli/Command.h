#pragma once

#include <QStringList>

#include <functional>
#include <vector>

namespace penstock::cli {

class Invocation;

/// A value that is known by its position. A last one may be `NAME...` for one or more, or `[NAME]` for none or one.
struct Argument {
    QString name;
    QString help;
};

struct Option {
    enum class Takes {
        One,
        OneEachTime, ///< It may be repeated.
        Several, ///< Every value up to the next option.
    };

    QString name; ///< With its dashes.
    QString value; ///< What the help calls its value. Empty for a flag.
    QString help;
    Takes takes = Takes::One;
};

using Options = std::vector<Option>;

inline Options operator+(Options first, const Options& second)
{
    first.insert(first.end(), second.begin(), second.end());
    return first;
}

/// A command; or, with nothing to run, the noun that the commands under its path belong to.
struct Command {
    QString path; ///< Such as "pipeline version create".
    QString summary;
    QString example; ///< What follows the path. A noun shows the example of its first command.
    std::vector<Argument> arguments;
    Options options;
    std::function<void(Invocation&)> run;
    bool hidden = false;
};

using Commands = std::vector<Command>;

/// Each noun's commands, in a source file of that name. `main.cpp` lists them.
Commands runCommands();
Commands projectCommands();
Commands catalogCommands();
Commands pipelineCommands();
Commands templateCommands();
Commands versionCommands();
Commands lifecycleCommands();
Commands scheduleCommands();
Commands jobCommands();
Commands logCommands();
Commands metricCommands();
Commands secretCommands();
Commands alertCommands();
Commands alertChannelCommands();
Commands alertRuleCommands();
Commands workspaceCommands();
Commands serveCommands();

} // namespace penstock::cli
