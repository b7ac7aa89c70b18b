#include "engine/catalog/reading/Decoding.h"

#include "engine/catalog/reading/TextFile.h"
#include "engine/system/Files.h"

#include <QScopeGuard>
#include <QStringConverter>

#include <iconv.h>
#include <zlib.h>

namespace penstock {

constexpr int decodedAtOnce = 64 << 10;

QString unpackedCopy(const ReadTask& task, const QString& path)
{
    const std::unique_ptr<gzFile_s, decltype(&gzclose)> packed(gzopen(QFile::encodeName(path), "rbe"), gzclose);
    if (!packed)
        throwSystemError("read", path);
    CleanCopy copy(task);
    std::string bytes(decodedAtOnce, '\0');
    for (int count = 0; (count = gzread(packed.get(), bytes.data(), decodedAtOnce)) > 0;) {
        task.connection.throwIfStopped();
        copy.write({bytes.data(), static_cast<size_t>(count)});
    }
    int status = Z_OK;
    gzerror(packed.get(), &status);
    if (status != Z_OK)
        throw Invalid({path}, phrase("The gzip file is {}.", status == Z_BUF_ERROR ? "cut off" : "damaged"));
    return copy.finish();
}

QString encodingOf(const QByteArray& head, const QString& setting)
{
    const auto marked = QStringConverter::encodingForData(head);
    const QString name = marked ? QStringConverter::nameForEncoding(*marked) : setting;
    return QStringConverter::encodingForName(qUtf8Printable(name)) == QStringConverter::Utf8 ? QString() : name;
}

DecodedCopy decodedCopy(const ReadTask& task, const QString& path, const QString& encoding)
{
    // After a slash, iconv takes options that drop what it cannot decode.
    iconv_t decoder = iconv_open("UTF-8", qUtf8Printable(QString(encoding).replace("latin-", "latin").remove('/')));
    if (reinterpret_cast<intptr_t>(decoder) == -1)
        throw Invalid(phrase("There is no encoding \"{}\". Try windows-1252, ISO-8859-1 or UTF-16LE.", encoding));
    const auto close = qScopeGuard([&] { iconv_close(decoder); });
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly))
        throwSystemError("read", path);

    CleanCopy copy(task);
    QByteArray pending;
    std::string decoded(size_t{16} * decodedAtOnce, '\0');
    for (QByteArray more; !(more = file.read(decodedAtOnce)).isEmpty();) {
        task.connection.throwIfStopped();
        pending += more;
        char* input = pending.data();
        char* output = decoded.data();
        size_t inputLeft = pending.size();
        size_t room = decoded.size();
        const bool isWrong = iconv(decoder, &input, &inputLeft, &output, &room) == size_t(-1) && errno != EINVAL;
        copy.write({decoded.data(), output});
        pending = pending.right(static_cast<qsizetype>(inputLeft));
        if (isWrong)
            break;
    }
    // Some decoders hold a letter back, in case an accent follows.
    char* output = decoded.data();
    size_t room = decoded.size();
    iconv(decoder, nullptr, nullptr, &output, &room);
    copy.write({decoded.data(), output});
    return {copy.finish(), pending.isEmpty() && file.atEnd()};
}

} // namespace penstock
