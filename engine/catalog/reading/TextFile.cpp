#include "engine/catalog/reading/TextFile.h"

#include "engine/catalog/SqlParts.h"
#include "engine/catalog/reading/Decoding.h"

#include <QFileInfo>

namespace penstock {
namespace {

constexpr qint64 blockBytes = 256 << 10;

void openAt(QFile& file, qint64 offset, const QString& shownAs)
{
    if (!file.open(QIODevice::ReadOnly | QIODevice::Unbuffered) || !file.seek(offset))
        throw Invalid({shownAs}, phrase("Cannot read the file: {}.", file.errorString()));
}

/// The length of the whole lines at the start. A last `\r` may be half of a line end.
size_t wholeLinesIn(std::string_view text)
{
    const size_t feed = text.rfind('\n');
    return (feed != text.npos ? feed : text.substr(0, text.size() - 1).rfind('\r')) + 1;
}

std::optional<size_t> firstLineNotUtf8(std::string_view text)
{
    if (QByteArrayView(text).isValidUtf8())
        return std::nullopt;
    for (size_t start = 0;;) {
        const size_t end = text.find_first_of("\r\n", start);
        if (end == text.npos || !QByteArrayView(text.substr(start, end - start)).isValidUtf8())
            return start;
        start = end + 1;
    }
}

} // namespace

TextFile::TextFile(const ReadTask& task, const QString& userPath)
    : m_connection(&task.connection)
    , m_name(userPath)
    , m_path(userPath)
{
    if (bytesAt(0, 2) == "\x1f\x8b")
        m_path = unpackedCopy(task, userPath);
    const QByteArray head = bytesAt(0, 4);
    if (head == "PK\3\4" || head == "\xd0\xcf\x11\xe0")
        throw Invalid({m_name}, "This is a spreadsheet or an archive, not text. Save its table as CSV.");
    if (const QString encoding = encodingOf(head, task.settings.encoding); !encoding.isEmpty()) {
        const DecodedCopy copy = decodedCopy(task, m_path, encoding);
        m_path = copy.path;
        if (!copy.isWhole) {
            throw Invalid(locate(QFileInfo(m_path).size()),
                          phrase("This is not {} text. Set encoding to the one that the file has.", encoding));
        }
    } else if (head.count('\0') >= 2) {
        throw Invalid({m_name, 1}, "This is not UTF-8 text. If it is UTF-16, set encoding to UTF-16LE or UTF-16BE.");
    }
    m_content = {bytesAt(0, 3) == "\xef\xbb\xbf" ? 3 : 0, QFileInfo(m_path).size()};
    m_skipsLines = task.settings.skip > 0;
    for (int line = 0; line < task.settings.skip && m_content.from < m_content.to; ++line)
        m_content.from = lineAfter(m_content.from);
}

QByteArray TextFile::bytesAt(qint64 offset, qint64 most) const
{
    m_connection->throwIfStopped();
    QFile file(m_path);
    openAt(file, offset, m_name);
    return file.read(most);
}

Location TextFile::locate(qint64 offset) const
{
    qint64 line = 1;
    char previous = 0;
    for (qint64 start = 0; start < offset; start += blockBytes) {
        for (const char byte : bytesAt(start, std::min(blockBytes, offset - start))) {
            line += byte == '\r' || (byte == '\n' && previous != '\r');
            previous = byte;
        }
    }
    return {m_name, static_cast<int>(std::min<qint64>(line, std::numeric_limits<int>::max()))};
}

qint64 TextFile::lineAfter(qint64 offset) const
{
    constexpr qint64 step = 4096;
    for (; offset < m_content.to; offset += step) {
        const QByteArray bytes = bytesAt(offset, step + 1);
        const auto end = static_cast<qint64>(std::string_view(bytes.data(), bytes.size()).find_first_of("\r\n"));
        if (end >= 0 && end < step)
            return offset + end + (bytes.mid(end, 2) == "\r\n" ? 2 : 1);
    }
    return m_content.to;
}

void TextFile::refuseEncoding(qint64 offset) const
{
    throw Invalid(locate(offset),
                  "This is not UTF-8 text. Set encoding to the one that the file has, such as windows-1252.");
}

void TextFile::refuseLength(qint64 offset) const
{
    throw Invalid(locate(offset),
                  phrase("What starts here is longer than the limit of {} MiB for a row. Is a quote left open?",
                         maxRecordBytes >> 20));
}

void TextFile::readBlocks(ByteRange range, const std::function<std::optional<size_t>(const TextBlock&)>& take) const
{
    QFile file(m_path);
    openAt(file, range.from, m_name);
    QByteArray buffer;
    for (qint64 offset = range.from; offset < range.to;) {
        m_connection->throwIfStopped();
        const qint64 kept = buffer.size();
        if (kept >= maxRecordBytes)
            refuseLength(offset);
        const qint64 wanted = std::min({std::max(blockBytes, kept), maxRecordBytes - kept, range.to - offset - kept});
        buffer.resize(kept + wanted + 1);
        buffer.back() = '\n';
        if (file.read(buffer.data() + kept, wanted) != wanted)
            throw Failed({m_name}, "The file could not be read to its end. Was it changed meanwhile?");

        const std::string_view bytes(buffer.constData(), kept + wanted);
        const bool isLast = offset + std::ssize(bytes) == range.to;
        const std::string_view lines = isLast ? bytes : bytes.substr(0, wholeLinesIn(bytes));
        if (const auto start = firstLineNotUtf8(lines))
            refuseEncoding(offset + static_cast<qint64>(*start));
        const auto used = take({lines, offset, isLast});
        if (!used || isLast)
            return;
        std::memmove(buffer.data(), bytes.data() + *used, bytes.size() - *used);
        buffer.resize(static_cast<qsizetype>(bytes.size() - *used));
        offset += static_cast<qint64>(*used);
    }
}

std::vector<ByteRange> TextFile::partsOf(ByteRange range) const
{
    constexpr qint64 smallestPart = 1 << 20;
    const qint64 bytes = range.to - range.from;
    if (bytes < 2 * smallestPart)
        return {range};
    const qint64 count = std::min(bytes / smallestPart, numberFrom(*m_connection, "select current_setting('threads')"));
    std::vector<ByteRange> parts;
    for (qint64 part = 1, from = range.from; part <= count; ++part, from = parts.back().to)
        parts.push_back({from, part == count ? range.to : lineAfter(range.from + bytes / count * part)});
    return parts;
}

CleanCopy::CleanCopy(const ReadTask& task)
    : m_file(newFileIn(task.scratchFolder, "txt"))
{
    if (!m_file.open(QIODevice::WriteOnly | QIODevice::Unbuffered))
        throw Failed(phrase("Cannot write {}: {}.", m_file.fileName(), m_file.errorString()));
}

void CleanCopy::write(std::string_view text)
{
    m_pending += text;
    if (std::ssize(m_pending) >= blockBytes)
        flush();
}

void CleanCopy::flush()
{
    if (m_file.write(m_pending.data(), std::ssize(m_pending)) != std::ssize(m_pending))
        throw Failed(phrase("Cannot write {}: {}.", m_file.fileName(), m_file.errorString()));
    m_pending.clear();
}

QString CleanCopy::finish()
{
    flush();
    return m_file.fileName();
}

QString exactCsvOptions(bool hasCrLf, qint64 longestRecord)
{
    constexpr qint64 duckDefault = 2'000'000;
    const QString room = longestRecord < duckDefault / 2 ? "" : phrase(", max_line_size = {}", 2 * longestRecord);
    return phrase("auto_detect = false, compression = 'none', hive_partitioning = false, new_line = '{}'{}",
                  hasCrLf ? R"(\r\n)" : R"(\n)", room);
}

QString shownValue(std::string_view value)
{
    constexpr int most = 60;
    const QString text = textFrom(value.substr(0, 4 * most + 4)).replace('\n', "\\n").replace('\r', "\\r");
    return '"' + (text.size() > most ? text.left(most) + "…" : text) + '"';
}

} // namespace penstock
