#pragma once

#include "engine/catalog/reading/ReadTask.h"

#include <QFile>

#include <future>

namespace penstock {

/// The most that a line, a row of CSV or a JSON record may hold.
constexpr qint64 maxRecordBytes = 16 << 20;

/// The most columns of a CSV file, or different keys in JSON.
constexpr int maxColumns = 10'000;

struct ByteRange {
    qint64 from = 0;
    qint64 to = 0;
};

/// Whole lines of valid UTF-8. Where they end with the file and not with a line end, a `\n` follows them in memory.
struct TextBlock {
    std::string_view text;
    qint64 offset = 0;
    bool isLast = false;
};

/// A user's file as UTF-8. One that is packed or in another encoding is read from a copy. Places are byte offsets,
/// and lines are counted only for a message.
class TextFile {
public:
    TextFile(const ReadTask& task, const QString& userPath);

    const QString& name() const { return m_name; }
    /// Of the file or its copy.
    const QString& path() const { return m_path; }
    /// What follows the byte-order mark and the lines that `skip` passes over.
    ByteRange content() const { return m_content; }
    bool skipsLines() const { return m_skipsLines; }

    Location locate(qint64 offset) const;
    QByteArray bytesAt(qint64 offset, qint64 most) const;
    /// The start of the next line, or the end of the file.
    qint64 lineAfter(qint64 offset) const;
    [[noreturn]] void refuseEncoding(qint64 offset) const;
    [[noreturn]] void refuseLength(qint64 offset) const;

    /// `take` says how many bytes it used, and gets the rest again with more; or it says nothing, to stop.
    void readBlocks(ByteRange range, const std::function<std::optional<size_t>(const TextBlock&)>& take) const;

    /// Starts `work` on parts of the range that begin with a line, one for each thread that it is worth.
    template <typename Work>
    auto inParts(ByteRange range, Work work) const
    {
        std::vector<std::pair<ByteRange, std::future<decltype(work(range))>>> results;
        for (const ByteRange part : partsOf(range))
            results.emplace_back(part,
                                 std::async(results.empty() ? std::launch::deferred : std::launch::async, work, part));
        return results;
    }

private:
    std::vector<ByteRange> partsOf(ByteRange range) const;

    DuckConnection* m_connection;
    QString m_name;
    QString m_path;
    ByteRange m_content;
    bool m_skipsLines = false;
};

/// A new file in the scratch folder, for text that DuckDB cannot be trusted to read as it stands.
class CleanCopy {
public:
    explicit CleanCopy(const ReadTask& task);

    void write(std::string_view text);
    /// Returns the path.
    QString finish();

private:
    void flush();

    QFile m_file;
    std::string m_pending;
};

/// Options that hold DuckDB's CSV reader to exactly what was checked.
QString exactCsvOptions(bool hasCrLf, qint64 longestRecord);

/// A value from a user's file, in quotes and short enough for a message.
QString shownValue(std::string_view value);

inline QString textFrom(std::string_view bytes)
{
    return QString::fromUtf8(bytes.data(), std::ssize(bytes));
}

} // namespace penstock
