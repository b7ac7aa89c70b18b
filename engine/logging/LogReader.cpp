#include "engine/logging/LogReader.h"

#include "engine/logging/EngineLoggers.h"
#include "engine/system/Files.h"

#include <QLocale>
#include <QSaveFile>

#include <deque>

#include <fcntl.h>

namespace penstock {
namespace {

/// More than the longest line that is written, and little enough to stay in the processor's cache.
constexpr qint64 logBlockBytes = 256 << 10;

} // namespace

std::string_view LogReader::Segment::read(LogRange range, std::string& buffer) const
{
    const auto size = static_cast<size_t>(range.end - range.begin);
    if (!file)
        return std::string_view(notice).substr(static_cast<size_t>(range.begin - part.start), size);
    if (buffer.size() < size)
        buffer.resize(size);
    const ssize_t got = ::pread(file.get(), buffer.data(), size, range.begin - part.start);
    if (got < 0)
        throwSystemError("read", part.path);
    return {buffer.data(), static_cast<size_t>(got)};
}

qint64 LogReader::Segment::lineStart(qint64 position) const
{
    constexpr qint64 step = 4096;
    std::string buffer;
    for (; position > part.start; position -= step) {
        const qint64 begin = std::max(part.start, position - step);
        if (const size_t lineBreak = read({begin, position}, buffer).rfind('\n'); lineBreak != std::string_view::npos)
            return begin + static_cast<qint64>(lineBreak) + 1;
    }
    return part.start;
}

LogReader::LogReader(const QString& file)
{
    for (const LogPart& part : logParts(file)) {
        Segment segment{part, 0, Descriptor(::open(QFile::encodeName(part.path), O_RDONLY | O_CLOEXEC)), {}};
        if (!segment.file && errno == ENOENT)
            continue;
        if (!segment.file)
            throwSystemError("read", part.path);
        segment.end = segment.lineStart(part.start + ::lseek(segment.file.get(), 0, SEEK_END));
        if (segment.end == part.start)
            continue;
        if (part.start > end())
            addGapNotice(segment);
        m_segments.push_back(std::move(segment));
    }
}

void LogReader::addGapNotice(const Segment& next)
{
    const qint64 gap = next.part.start - end();
    m_bytesLeftOut += gap;
    std::string notice;
    notice = std::string(next.read({next.part.start, next.part.start + qint64(logformat::levelColumn)}, notice));
    notice += logformat::afterTime(LogLevel::Warn, loggers::job,
                                   phrase("The log reached its size limit: {} of lines are left out here.",
                                          QLocale::c().formattedDataSize(gap, 1)));
    notice += '\n';
    // At the gap's end, so that a reader who has fallen behind into the gap still comes by it.
    const qint64 start = next.part.start - std::ssize(notice);
    if (start >= end())
        m_segments.push_back({{{}, start}, next.part.start, Descriptor(), notice});
}

qint64 LogReader::end() const
{
    return m_segments.empty() ? 0 : m_segments.back().end;
}

void LogReader::readBlocks(LogRange range, const std::stop_token& stop,
                           const std::function<bool(qint64, std::string_view)>& visit) const
{
    std::string buffer;
    for (const Segment& segment : m_segments) {
        const qint64 end = std::min(range.end, segment.end);
        for (qint64 at = std::max(range.begin, segment.part.start); at < end;) {
            if (stop.stop_requested())
                throw Canceled();
            std::string_view lines = segment.read({at, std::min(end, at + logBlockBytes)}, buffer);
            lines = lines.substr(0, lines.rfind('\n') + 1);
            if (!lines.empty() && !visit(at, lines))
                return;
            // Only damage makes a block with no line end.
            at += lines.empty() ? logBlockBytes : std::ssize(lines);
        }
    }
}

void LogReader::read(LogRange range, const LogFilter& filter, const LineVisitor& visit, std::stop_token stop) const
{
    const LineMatcher matcher(filter);
    readBlocks(range, stop, [&](qint64 position, std::string_view lines) {
        return matcher.forEach(
            lines, [&](std::string_view line) { return visit(position + (line.data() - lines.data()), line); });
    });
}

std::vector<LogBlock> LogReader::index(LogRange range, const LogFilter& filter, std::stop_token stop) const
{
    const LineMatcher matcher(filter);
    std::vector<LogBlock> blocks;
    readBlocks(range, stop, [&](qint64 position, std::string_view lines) {
        LogBlock block{{position, position + std::ssize(lines)}};
        matcher.forEach(lines, [&](std::string_view) {
            ++block.lines;
            return true;
        });
        if (block.lines > 0)
            blocks.push_back(block);
        return true;
    });
    return blocks;
}

qint64 LogReader::lineBefore(qint64 position, qint64 bytes) const
{
    const qint64 target = position - bytes;
    for (auto segment = m_segments.rbegin(); segment != m_segments.rend(); ++segment) {
        if (segment->part.start <= target)
            return segment->lineStart(std::min(target, segment->end));
    }
    return 0;
}

std::optional<qint64> LogReader::firstError(std::stop_token stop) const
{
    std::optional<qint64> found;
    const auto take = [&](qint64 position, std::string_view) {
        found = position;
        return false;
    };
    read({}, {LogLevel::Error, {}, {}}, take, std::move(stop));
    return found;
}

std::vector<LogEntry> LogReader::last(size_t count, const LogFilter& filter) const
{
    std::deque<std::string> lines;
    for (qint64 until = end(); until > 0 && lines.size() < count;) {
        const qint64 from = lineBefore(until, logBlockBytes);
        std::vector<std::string> earlier;
        read({from, until}, filter, [&](qint64, std::string_view line) {
            earlier.emplace_back(line);
            return true;
        });
        for (; !earlier.empty() && lines.size() < count; earlier.pop_back())
            lines.push_front(std::move(earlier.back()));
        until = from;
    }
    std::vector<LogEntry> entries;
    std::ranges::transform(lines, std::back_inserter(entries), logformat::parse);
    return entries;
}

qint64 LogReader::save(const QString& path, const LogFilter& filter, std::stop_token stop) const
{
    QSaveFile file(path);
    qint64 lines = 0;
    const auto write = [&](qint64, std::string_view line) {
        ++lines;
        return file.write(line.data(), std::ssize(line)) >= 0 && file.write("\n", 1) >= 0;
    };
    const bool isOpen = file.open(QIODevice::WriteOnly);
    if (isOpen)
        read({}, filter, write, std::move(stop));
    if (!isOpen || !file.commit())
        throw Failed(phrase("Cannot write {}: {}.", path, file.errorString()));
    return lines;
}

} // namespace penstock
