#include "engine/system/Files.h"

#include "engine/core/Error.h"

#include <QDir>
#include <QDirIterator>
#include <QFile>
#include <QStringDecoder>

#include <fcntl.h>
#include <sys/file.h>

namespace penstock {

QString readTextFile(const QString& path, const QString& shownAs)
{
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly))
        throw Invalid({shownAs}, phrase("Cannot read the file: {}.", file.errorString()));
    const QByteArray bytes = file.read(maxDefinitionBytes + 1);
    if (bytes.size() > maxDefinitionBytes)
        throw Invalid({shownAs}, phrase("The file is larger than the limit of {} MiB.", maxDefinitionBytes >> 20));
    QStringDecoder decode(QStringConverter::encodingForData(bytes).value_or(QStringConverter::Utf8),
                          QStringConverter::Flag::Stateless);
    QString text = decode(bytes);
    text.replace("\r\n", "\n").replace('\r', '\n');
    if (decode.hasError() || text.contains(QChar::Null)) {
        const qsizetype fault = text.indexOf(decode.hasError() ? QChar::ReplacementCharacter : QChar::Null);
        throw Invalid({shownAs, static_cast<int>(text.left(fault).count('\n')) + 1},
                      "This is not UTF-8 text. Save the file with the encoding UTF-8.");
    }
    return text;
}

void throwSystemError(const char* verb, const QString& path)
{
    throw Failed(phrase("Cannot {} {}: {}.", verb, path, std::generic_category().message(errno)));
}

void makeFolder(const QString& path)
{
    if (!QDir().mkpath(path))
        throwSystemError("create", path);
}

void writeFile(const QString& path, const QByteArray& content)
{
    QFile file(path);
    if (!file.open(QIODevice::WriteOnly) || file.write(content) != content.size() || !file.flush())
        throw Failed(phrase("Cannot write {}: {}.", path, file.errorString()));
}

void movePath(const QString& from, const QString& to)
{
    if (::rename(QFile::encodeName(from), QFile::encodeName(to)) != 0)
        throwSystemError("write", to);
}

void syncPath(const QString& path)
{
    const Descriptor file(::open(QFile::encodeName(path), O_RDONLY | O_CLOEXEC));
    if (!file || ::fsync(file.get()) != 0)
        throwSystemError("save", path);
}

void startSync(const QString& path)
{
    const Descriptor file(::open(QFile::encodeName(path), O_RDONLY | O_CLOEXEC));
    ::sync_file_range(file.get(), 0, 0, SYNC_FILE_RANGE_WRITE);
}

void syncTree(const QString& folder)
{
    for (QDirIterator entries(folder, QDir::AllEntries | QDir::Hidden | QDir::NoDotAndDotDot,
                              QDirIterator::Subdirectories);
         entries.hasNext();)
        syncPath(entries.next());
    syncPath(folder);
}

ScratchFolder::ScratchFolder(QString path)
    : m_path(std::move(path))
{
    makeFolder(m_path);
    m_inUse = Descriptor(::open(QFile::encodeName(m_path), O_RDONLY | O_CLOEXEC));
    if (!m_inUse || TEMP_FAILURE_RETRY(::flock(m_inUse.get(), LOCK_SH)) != 0)
        throwSystemError("lock", m_path);
}

bool ScratchFolder::isInUse(const QString& path)
{
    const Descriptor folder(::open(QFile::encodeName(path), O_RDONLY | O_CLOEXEC));
    return !folder || ::flock(folder.get(), LOCK_EX | LOCK_NB) != 0;
}

ScratchFolder::~ScratchFolder()
{
    QDir(m_path).removeRecursively();
}

} // namespace penstock
