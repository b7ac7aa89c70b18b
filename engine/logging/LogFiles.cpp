#include "engine/logging/LogFiles.h"

#include "engine/system/Files.h"

#include <QDir>

#include <fcntl.h>
#include <sys/stat.h>

namespace penstock {

QString logPartsFolder(const QString& file)
{
    return file + ".more";
}

std::vector<LogPart> logParts(const QString& file)
{
    std::vector<LogPart> parts{{file, 0}};
    const QDir folder(logPartsFolder(file));
    for (const QString& name : folder.entryList(QDir::Files)) {
        if (const qint64 start = name.toLongLong(); start > 0)
            parts.push_back({folder.filePath(name), start});
    }
    std::ranges::sort(parts, {}, &LogPart::start);
    return parts;
}

LogAppender::LogAppender(QString file, const LogLimits& limits)
    : m_file(std::move(file))
    , m_limits(limits)
{
}

void LogAppender::append(std::string_view line)
{
    if (!m_descriptor)
        open(logParts(m_file).back());
    const qint64 limit = m_part.start == 0 ? m_limits.beginningBytes : m_limits.partBytes;
    if (m_size > 0 && m_size + std::ssize(line) > limit)
        startPart();
    write(line);
}

void LogAppender::open(const LogPart& part)
{
    m_part = part;
    m_descriptor =
        Descriptor(::open(QFile::encodeName(part.path), O_RDWR | O_CREAT | O_APPEND | O_CLOEXEC, S_IRUSR | S_IWUSR));
    if (!m_descriptor)
        throwSystemError("write", part.path);
    m_size = ::lseek(m_descriptor.get(), 0, SEEK_END);
    // A power loss can leave half a line.
    if (char last = 0; m_size > 0 && ::pread(m_descriptor.get(), &last, 1, m_size - 1) == 1 && last != '\n')
        write("\n");
}

void LogAppender::startPart()
{
    const QString folder = logPartsFolder(m_file);
    const qint64 start = m_part.start + m_size;
    makeFolder(folder);
    open({folder + '/' + QString::number(start), start});
    const std::vector<LogPart> parts = logParts(m_file);
    for (size_t index = 1; index + 2 < parts.size(); ++index)
        QFile::remove(parts[index].path);
}

void LogAppender::write(std::string_view bytes)
{
    for (std::string_view rest = bytes; !rest.empty();) {
        const ssize_t written = ::write(m_descriptor.get(), rest.data(), rest.size());
        if (written < 0) {
            const int reason = errno;
            if (::ftruncate(m_descriptor.get(), m_size) != 0)
                m_descriptor = Descriptor(); // Opening it again ends the half line.
            errno = reason;
            throwSystemError("write", m_part.path);
        }
        rest.remove_prefix(static_cast<size_t>(written));
    }
    m_size += std::ssize(bytes);
}

} // namespace penstock
