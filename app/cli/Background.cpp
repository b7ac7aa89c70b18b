#include "app/cli/Background.h"

#include "engine/control/Alerting.h"
#include "engine/control/Jobs.h"
#include "engine/control/Worker.h"
#include "engine/system/Files.h"

#include <QCoreApplication>
#include <QFile>

#include <fcntl.h>
#include <spawn.h>
#include <unistd.h>

namespace penstock::cli {
namespace {

/// Returns 0 or an error number. QProcess would pass on the caller's other descriptors, and a script that reads one
/// of those would wait for the job.
int spawnDetached(Invocation& call, QByteArrayList words)
{
    words.prepend(QFile::encodeName(QCoreApplication::applicationFilePath()));
    words << "--workspace" << QFile::encodeName(call.engine().workspace().folder());
    std::vector<char*> arguments;
    for (QByteArray& word : words)
        arguments.push_back(word.data());
    arguments.push_back(nullptr);

    posix_spawn_file_actions_t files;
    ::posix_spawn_file_actions_init(&files);
    for (const int descriptor : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO})
        ::posix_spawn_file_actions_addopen(&files, descriptor, "/dev/null", O_RDWR, 0);
    ::posix_spawn_file_actions_addclosefrom_np(&files, STDERR_FILENO + 1);
    posix_spawnattr_t attributes;
    ::posix_spawnattr_init(&attributes);
    ::posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID);
    const int error = ::posix_spawn(nullptr, arguments.front(), &files, &attributes, arguments.data(), environ);
    ::posix_spawnattr_destroy(&attributes);
    ::posix_spawn_file_actions_destroy(&files);
    return error;
}

} // namespace

void ensureJobRuns(Invocation& call, const JobId& job)
{
    if (Worker::schedulerExists(call.engine()))
        return;
    if (const int error = spawnDetached(call, {adoptCommand, job.text().toUtf8()}); error != 0) {
        Jobs(call.engine()).cancel(job);
        errno = error;
        throwSystemError("start", QCoreApplication::applicationFilePath());
    }
}

bool ensureAlertsGoOut(Invocation& call)
{
    return hasAlertsToSend(call.engine()) && !Worker::schedulerExists(call.engine())
        && spawnDetached(call, {sendAlertsCommand}) == 0;
}

} // namespace penstock::cli
