#include "engine/system/FileLock.h"

#include "engine/system/Files.h"

#include <QFile>

#include <fcntl.h>

namespace penstock {
namespace {

bool lockCommand(const Descriptor& file, int command, struct flock& range)
{
    range = {.l_type = F_WRLCK, .l_whence = SEEK_SET};
    return TEMP_FAILURE_RETRY(::fcntl(file.get(), command, &range)) == 0;
}

} // namespace

FileLock::FileLock(const QString& path)
    : m_file(::open(QFile::encodeName(path), O_RDWR | O_CREAT | O_CLOEXEC, 0600))
{
    if (!m_file)
        throwSystemError("write", path);
}

FileLock FileLock::take(const QString& path)
{
    FileLock lock(path);
    struct flock range {};
    if (!lockCommand(lock.m_file, F_OFD_SETLKW, range))
        throwSystemError("lock", path);
    return lock;
}

std::optional<FileLock> FileLock::tryTake(const QString& path)
{
    FileLock lock(path);
    struct flock range {};
    if (lockCommand(lock.m_file, F_OFD_SETLK, range))
        return lock;
    if (errno != EAGAIN && errno != EACCES)
        throwSystemError("lock", path);
    return std::nullopt;
}

bool FileLock::isHeld(const QString& path)
{
    const Descriptor file(::open(QFile::encodeName(path), O_RDONLY | O_CLOEXEC));
    if (!file && errno == ENOENT)
        return false;
    struct flock range {};
    if (!file || !lockCommand(file, F_OFD_GETLK, range))
        throwSystemError("check the lock", path);
    return range.l_type != F_UNLCK;
}

} // namespace penstock
