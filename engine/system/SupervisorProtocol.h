#pragma once

/// What passes between ChildProcess and the supervisor that it starts.
///
/// The supervisor reads the command from its standard input, so that no process list shows a secret, and so that the
/// command's environment does not act on the supervisor itself. It ends the command once the owner's end of the socket
/// closes, and writes one Report to the socket when nothing is left running.
namespace penstock::supervision {

constexpr auto firstArgument = "--supervise-command";
constexpr int ownerSocket = 3;

struct Report {
    int startError = 0; ///< An `errno`, if the command could not be started.
    int waitStatus = 0;
};

} // namespace penstock::supervision
