#include "engine/packages/Archive.h"

#include "engine/packages/PackageLimits.h"
#include "engine/system/Files.h"

#include <QDir>
#include <QRegularExpression>
#include <QScopeGuard>

#include <archive.h>
#include <archive_entry.h>
#include <iconv.h>
#include <sys/stat.h>

#include <clocale>

namespace penstock {
namespace {

constexpr size_t blockBytes = 1 << 16;
constexpr int maxLinkHops = 40;

/// Zips that Windows makes have their names in the DOS code page, and do not say so.
QString decodeEntryName(QByteArray bytes)
{
    if (bytes.isValidUtf8())
        return QString::fromUtf8(bytes);
    QByteArray utf8(bytes.size() * 3, '\0');
    char* from = bytes.data();
    char* to = utf8.data();
    size_t fromLeft = bytes.size();
    size_t toLeft = utf8.size();
    const iconv_t converter = ::iconv_open("UTF-8", "CP850");
    if (converter == reinterpret_cast<iconv_t>(-1))
        throwSystemError("read the name", QString::fromLatin1(bytes));
    ::iconv(converter, &from, &fromLeft, &to, &toLeft);
    ::iconv_close(converter);
    return QString::fromUtf8(utf8.constData(), to - utf8.constData());
}

struct ArchiveEntry {
    QString path; ///< Inside the archive.
    std::optional<QString> linkTarget; ///< Likewise.
    bool isFile = false;
    bool executable = false;
    qint64 bytes = 0;
};

/// One pass over an archive's entries.
class ArchiveReader {
public:
    explicit ArchiveReader(QString path)
        : m_path(std::move(path))
    {
        // A zip is read by its directory, at the end, so that one that was cut short is noticed.
        archive_read_support_format_zip_seekable(m_archive.get());
        archive_read_support_format_tar(m_archive.get());
        archive_read_support_filter_gzip(m_archive.get());
        archive_read_support_filter_bzip2(m_archive.get());
        archive_read_support_filter_xz(m_archive.get());
        archive_read_support_filter_zstd(m_archive.get());
        if (archive_read_open_filename(m_archive.get(), QFile::encodeName(m_path), blockBytes) != ARCHIVE_OK)
            throw Invalid({m_path}, "This is not a folder, or a whole zip or tar archive.");
    }

    std::optional<ArchiveEntry> next()
    {
        archive_entry* header = nullptr;
        const int status = archive_read_next_header(m_archive.get(), &header);
        if (status == ARCHIVE_EOF)
            return std::nullopt;
        if (status < ARCHIVE_WARN || !archive_entry_pathname(header))
            throwDamaged();
        if (archive_entry_is_encrypted(header))
            throw Invalid({m_path}, "The archive has a password. Make it again without one.");

        ArchiveEntry entry{.path = inside(decodeEntryName(archive_entry_pathname(header)))};
        if (const char* hardTarget = archive_entry_hardlink(header))
            entry.linkTarget = inside(decodeEntryName(hardTarget));
        else if (const char* target = archive_entry_symlink(header))
            entry.linkTarget = inside(QDir(QFileInfo(entry.path).path()).filePath(decodeEntryName(target)), entry.path);
        else
            entry.isFile = archive_entry_filetype(header) == AE_IFREG;
        entry.executable = archive_entry_perm(header) & S_IXUSR;
        entry.bytes = std::max<qint64>(0, archive_entry_size(header));
        return entry;
    }

    void save(const ArchiveEntry& entry, QFile& file)
    {
        QByteArray block(blockBytes, Qt::Uninitialized);
        while (const la_ssize_t size = archive_read_data(m_archive.get(), block.data(), block.size())) {
            if (size < 0 || file.pos() + size > entry.bytes)
                throwDamaged();
            if (file.write(block.constData(), size) != size)
                throwSystemError("write", file.fileName());
        }
    }

private:
    QString inside(QString name, const QString& link = {}) const
    {
        static const QRegularExpression outside(R"(\A(/|[A-Za-z]:/|\.\.(/|\z)))");
        QString path = QDir::cleanPath(name.replace('\\', '/'));
        if (outside.match(path).hasMatch()) {
            throw Invalid({m_path},
                          phrase("The {} leads outside the archive. Make the archive from within the package's folder.",
                                 link.isEmpty() ? "entry " + name : "link " + link));
        }
        return path;
    }

    [[noreturn]] void throwDamaged() const
    {
        const QString reason = QString::fromUtf8(archive_error_string(m_archive.get())).trimmed();
        throw Invalid({m_path},
                      phrase("The archive is damaged{}. Make or fetch it again.",
                             reason.isEmpty() ? reason : phrase(" ({})", reason)));
    }

    QString m_path;
    std::unique_ptr<archive, int (*)(archive*)> m_archive{archive_read_new(), archive_read_free};
};

/// Checks every name and size before anything is written. Returns each link to a file, with that file.
std::map<QString, QString> surveyArchive(const QString& path)
{
    PackageTally tally(path);
    std::map<QString, qint64> sizes;
    std::map<QString, QString> links;
    ArchiveReader reader(path);
    while (const auto entry = reader.next()) {
        if (entry->linkTarget)
            links[entry->path] = *entry->linkTarget;
        else if (entry->isFile)
            sizes[entry->path] = entry->bytes;
        tally.add(entry->bytes);
    }
    std::map<QString, QString> copies;
    for (auto [link, target] : links) {
        for (int hop = 0; hop < maxLinkHops && links.contains(target); ++hop)
            target = links.at(target);
        if (sizes.contains(target) && !sizes.contains(link)) {
            tally.add(sizes.at(target));
            copies[link] = target;
        }
    }
    return copies;
}

} // namespace

void unpackArchive(const QString& path, const QString& folder)
{
    // libarchive gives names in the thread's locale, and none at all where that cannot spell them.
    const locale_t utf8 = ::newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
    const auto restoreLocale = qScopeGuard([utf8, before = ::uselocale(utf8)] {
        ::uselocale(before);
        if (utf8)
            ::freelocale(utf8);
    });

    const auto placeFor = [&](const QString& name) {
        const QFileInfo place(folder + '/' + name);
        if (place.isDir() || !QDir().mkpath(place.path()))
            throw Invalid({path},
                          phrase("Cannot unpack {}: its name is too long, or is both a file and a folder.", name));
        return place.filePath();
    };

    const auto copies = surveyArchive(path);
    ArchiveReader reader(path);
    while (const auto entry = reader.next()) {
        if (!entry->isFile)
            continue;
        QFile file(placeFor(entry->path));
        if (!file.open(QIODevice::WriteOnly | QIODevice::Unbuffered))
            throw Invalid({path}, phrase("Cannot unpack {}: {}.", entry->path, file.errorString()));
        reader.save(*entry, file);
        ::fchmod(file.handle(), entry->executable ? 0700 : 0600);
    }
    for (const auto& [link, target] : copies) {
        if (!QFile::copy(folder + '/' + target, placeFor(link)))
            throwSystemError("unpack", link);
    }
    QDir(folder + "/__MACOSX").removeRecursively();
}

} // namespace penstock
