#pragma once

#include "engine/system/Descriptor.h"

#include <QString>

namespace penstock {

/// The most that a definition (YAML, HOCON, SQL) may hold.
constexpr qint64 maxDefinitionBytes = 4 << 20;

/// A definition's text, with `\n` for line ends. Throws Invalid, naming the file `shownAs`, if it is missing, too
/// large or not Unicode.
QString readTextFile(const QString& path, const QString& shownAs);

/// These throw Failed, with the system's reason.
void makeFolder(const QString& path);
void writeFile(const QString& path, const QByteArray& content);
/// Within one file system; replaces a file at `to`.
void movePath(const QString& from, const QString& to);
/// Returns once a file's content, or a folder's list of names, would survive a power loss.
void syncPath(const QString& path);
void syncTree(const QString& folder);

/// Starts writing a file to the disk, so that a later `syncPath` has less to wait for.
void startSync(const QString& path);

/// Throws Failed with the reason in `errno`: "Cannot VERB PATH: REASON."
[[noreturn]] void throwSystemError(const char* verb, const QString& path);

/// A new folder, removed with all that it holds when this goes.
class ScratchFolder {
public:
    explicit ScratchFolder(QString path);
    ~ScratchFolder();
    Q_DISABLE_COPY_MOVE(ScratchFolder)

    const QString& path() const { return m_path; }

    /// Whether a ScratchFolder in any process has this folder.
    static bool isInUse(const QString& path);

private:
    QString m_path;
    Descriptor m_inUse;
};

} // namespace penstock
