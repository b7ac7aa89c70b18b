#include "engine/catalog/LinkedFiles.h"

#include "engine/catalog/CatalogStorage.h"

#include <QCryptographicHash>
#include <QDir>

#include <fnmatch.h>
#include <set>
#include <sys/stat.h>

namespace penstock {
namespace {

/// A fingerprint covers all of a file up to this size, and evenly spread samples of a larger one.
constexpr qint64 fullyHashedBytes = 4 << 20;
constexpr qint64 sampleCount = 64;
constexpr qint64 sampleBytes = 16 << 10;

class PatternWalk {
public:
    explicit PatternWalk(const QString& skippedFolder)
        : m_skipped(skippedFolder)
    {
    }

    /// Follows the remaining `parts` of a pattern from `path`.
    void walk(const QString& path, const QStringList& parts)
    {
        if (parts.isEmpty()) {
            if (QFileInfo(path).isFile())
                found.insert(path);
            return;
        }
        const QString& part = parts.first();
        const QStringList rest = parts.mid(1);
        // A name that exists is meant as it stands, whatever signs it holds.
        if (const QString literal = path + '/' + part; QFileInfo::exists(literal)) {
            walk(literal, rest.isEmpty() && QFileInfo(literal).isDir() ? QStringList("*") : rest);
        } else if (part == "**") {
            walk(path, rest.isEmpty() ? QStringList("*") : rest);
            for (const QString& name : namesIn(path, QDir::Dirs | QDir::NoSymLinks))
                walk(path + '/' + name, parts);
        } else {
            for (const QString& name : namesIn(path, QDir::Dirs | QDir::Files)) {
                if (::fnmatch(QFile::encodeName(part), QFile::encodeName(name), FNM_NOESCAPE) == 0)
                    walk(path + '/' + name, rest);
            }
        }
    }

    std::set<QString> found;

private:
    QStringList namesIn(const QString& path, QDir::Filters kinds) const
    {
        const QFileInfo folder(path + '/');
        if (!folder.isDir() || path == m_skipped)
            return {};
        if (!folder.isReadable())
            throw Invalid({path}, "The folder cannot be read, so files in it might be missed.");
        return QDir(folder.filePath()).entryList(kinds | QDir::NoDotAndDotDot, QDir::Unsorted);
    }

    QString m_skipped;
};

QString fingerprintOf(const DataFile& pin)
{
    QFile file(pin.path);
    if (!file.open(QIODevice::ReadOnly | QIODevice::Unbuffered))
        throw Invalid({pin.path}, phrase("Cannot read the file: {}.", file.errorString()));
    // This guards against accidents, not forgery, so the quickest hash will do.
    QCryptographicHash hash(QCryptographicHash::Md5);
    if (pin.bytes <= fullyHashedBytes) {
        hash.addData(&file);
    } else {
        for (qint64 sample = 0; sample < sampleCount; ++sample) {
            file.seek((pin.bytes - sampleBytes) * sample / (sampleCount - 1));
            hash.addData(file.read(sampleBytes));
        }
    }
    return QString::fromLatin1(hash.result().toHex());
}

} // namespace

QStringList patternsFrom(const QString& folder, const QStringList& patterns)
{
    if (patterns.contains(""))
        throw Invalid("A file's path is empty.");
    QStringList absolute;
    for (const QString& pattern : patterns)
        absolute << QDir::cleanPath(QDir(folder).absoluteFilePath(pattern));
    return absolute;
}

QStringList matchingFiles(const QStringList& patterns, const QString& skippedFolder)
{
    PatternWalk walk(skippedFolder);
    for (const QString& pattern : patterns)
        walk.walk("", pattern.split('/', Qt::SkipEmptyParts));
    return {walk.found.begin(), walk.found.end()};
}

std::optional<DataFile> statusOf(const QString& path)
{
    struct stat status = {};
    if (::stat(QFile::encodeName(path), &status) != 0)
        return std::nullopt;
    return DataFile{.path = path,
                    .bytes = status.st_size,
                    .identity = phrase("{}:{}.{:09}", status.st_ino, status.st_ctim.tv_sec, status.st_ctim.tv_nsec)};
}

QStringList filesOfEach(const QStringList& patterns, const QString& skippedFolder)
{
    if (patterns.isEmpty())
        throw Invalid("Name at least one file.");
    QStringList files;
    for (const QString& pattern : patterns) {
        const QStringList matches = matchingFiles({pattern}, skippedFolder);
        if (matches.isEmpty())
            throw Invalid(phrase("There is no file that matches {}.", pattern));
        files << matches;
    }
    files.removeDuplicates();
    return files;
}

std::vector<DataFile> pinFiles(const QStringList& paths, const std::vector<DataFile>& known)
{
    std::vector<DataFile> pins;
    for (const QString& path : paths) {
        auto pin = statusOf(path);
        if (!pin)
            continue;
        const auto before = std::ranges::lower_bound(known, path, {}, &DataFile::path);
        const bool untouched = before != known.end() && before->path == path && before->identity == pin->identity
            && before->bytes == pin->bytes;
        pin->fingerprint = untouched ? before->fingerprint : fingerprintOf(*pin);
        pins.push_back(*pin);
    }
    return pins;
}

bool isSameFile(const DataFile& first, const DataFile& second)
{
    return first.path == second.path && first.bytes == second.bytes && first.fingerprint == second.fingerprint
        && (first.identity == second.identity || first.bytes <= fullyHashedBytes);
}

void checkUnaltered(const Layer& layer)
{
    if (layer.kind != LayerKind::Linked)
        return;
    for (const DataFile& pinned : layer.content.files) {
        const auto now = statusOf(pinned.path);
        if (now && now->bytes == pinned.bytes
            && (now->identity == pinned.identity || fingerprintOf(*now) == pinned.fingerprint))
            continue;
        throw Failed(phrase("The file {} has {} since version {} of the layer {} recorded it.", pinned.path,
                            now ? "changed" : "been removed", layer.changedInVersion, layer.name));
    }
}

} // namespace penstock
