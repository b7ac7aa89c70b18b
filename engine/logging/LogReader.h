#pragma once

#include "engine/logging/LogFiles.h"
#include "engine/logging/LogFilter.h"
#include "engine/logging/LogFormat.h"

#include <limits>
#include <stop_token>

namespace penstock {

/// The lines between two positions. A position is the number of bytes that were logged before a line.
struct LogRange {
    qint64 begin = 0;
    qint64 end = std::numeric_limits<qint64>::max();
};

/// A stretch of a log that is quick to read, and how many of its lines match a filter.
struct LogBlock {
    LogRange range;
    int lines = 0;
};

/// Is shown a line as it is in the file, without its line end. Returns whether to go on.
using LineVisitor = std::function<bool(qint64 position, std::string_view line)>;

/// A job's log as it was when this was made: its whole lines, with a warning in the place of those that the size
/// limit left out. Its memory does not depend on the log's size. For any thread. A missing file is an empty log.
/// What takes a stop token throws Canceled.
class LogReader {
public:
    explicit LogReader(const QString& file);

    /// The position after the last line.
    qint64 end() const;
    qint64 bytesLeftOut() const { return m_bytesLeftOut; }

    void read(LogRange range, const LogFilter& filter, const LineVisitor& visit, std::stop_token stop = {}) const;
    /// The blocks that have a match, in order.
    std::vector<LogBlock> index(LogRange range, const LogFilter& filter, std::stop_token stop = {}) const;
    /// The position of a line that starts at least `bytes` before `position`, and not much more; else 0.
    qint64 lineBefore(qint64 position, qint64 bytes) const;

    std::optional<qint64> firstError(std::stop_token stop = {}) const;
    /// Oldest first.
    std::vector<LogEntry> last(size_t count, const LogFilter& filter = {}) const;
    /// Writes the lines that match to a file, all or nothing, and returns their number.
    qint64 save(const QString& path, const LogFilter& filter, std::stop_token stop = {}) const;

private:
    /// One of the log's files, or the warning that stands for those that are gone.
    struct Segment {
        LogPart part;
        qint64 end = 0;
        Descriptor file;
        std::string notice;

        std::string_view read(LogRange range, std::string& buffer) const;
        /// The start of the line that `position` is in.
        qint64 lineStart(qint64 position) const;
    };

    void addGapNotice(const Segment& next);
    void readBlocks(LogRange range, const std::stop_token& stop,
                    const std::function<bool(qint64, std::string_view)>& visit) const;

    std::vector<Segment> m_segments;
    qint64 m_bytesLeftOut = 0;
};

} // namespace penstock
