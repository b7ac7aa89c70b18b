#include "engine/system/FileLock.h"

#include "engine/system/Files.h"

#include <QFile>

#include <fcntl.h>

namespace penstock {
namespace {

constexpr struct flock wholeFile {
    .l_type = F_WRLCK, .l_whence = SEEK_SET
};

bool lockCommand(const Descriptor& file, int command, struct flock& range)
{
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
    struct flock range = wholeFile;
    if (!lockCommand(lock.m_file, F_OFD_SETLKW, range))
        throwSystemError("lock", path);
    return lock;
}

std::optional<FileLock> FileLock::tryTake(const QString& path)
{
    FileLock lock(path);
    struct flock range = wholeFile;
    if (lockCommand(lock.m_file, F_OFD_SETLK, range))
        return lock;
    if (errno != EAGAIN && errno != EACCES)
        throwSystemError("lock", path);
    return std::nullopt;
}

FileLock FileLock::shareFrom(const QString& path, qint64 first)
{
    FileLock lock(path);
    struct flock range = {.l_type = F_RDLCK, .l_whence = SEEK_SET, .l_start = first};
    if (!lockCommand(lock.m_file, F_OFD_SETLKW, range))
        throwSystemError("lock", path);
    return lock;
}

FileLock FileLock::takeBelow(const QString& path, qint64& end)
{
    FileLock lock(path);
    while (end > 0) {
        struct flock range = {.l_type = F_WRLCK, .l_whence = SEEK_SET, .l_len = end};
        if (lockCommand(lock.m_file, F_OFD_SETLK, range))
            break;
        if ((errno != EAGAIN && errno != EACCES) || !lockCommand(lock.m_file, F_OFD_GETLK, range))
            throwSystemError("lock", path);
        if (range.l_type != F_UNLCK)
            end = range.l_start;
    }
    return lock;
}

bool FileLock::isHeld(const QString& path)
{
    const Descriptor file(::open(QFile::encodeName(path), O_RDONLY | O_CLOEXEC));
    if (!file && errno == ENOENT)
        return false;
    struct flock range = wholeFile;
    if (!file || !lockCommand(file, F_OFD_GETLK, range))
        throwSystemError("check the lock", path);
    return range.l_type != F_UNLCK;
}

} // namespace penstock
