#pragma once

#include "app/cli/Command.h"
#include "engine/core/Error.h"

#include <map>

namespace penstock::cli {

/// The words on the command line make no command.
struct WrongUsage : Error {
    using Error::Error;
};

/// What was given for each argument and option, by name.
using GivenValues = std::map<QString, QStringList>;

struct CommandLine {
    const Command& command;
    GivenValues values;
};

/// Returns nothing once it has answered `--help` or `--version`. Throws WrongUsage.
std::optional<CommandLine> parseCommandLine(const Commands& commands, int argc, char** argv);

} // namespace penstock::cli
