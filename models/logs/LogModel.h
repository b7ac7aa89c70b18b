#pragma once

#include "engine/logging/LogReader.h"
#include "models/Request.h"

#include <QAbstractListModel>
#include <QCache>

#include <deque>

namespace penstock {

/// The lines of a job's log that match a filter. Rows are counted from the end backwards, so the end shows at once
/// and older rows are put in above it. Only the text of rows that were fetched lately is kept.
class LogModel : public QAbstractListModel {
    Q_OBJECT

public:
    /// A line as it is in the file.
    struct Line {
        qint64 position = 0;
        std::string text;
    };

    static constexpr qint64 maxCopiedBytes = 16 << 20;

    explicit LogModel(Backend& backend, QObject* parent = nullptr);

    void show(const JobId& job, const LogFilter& filter);
    /// Takes in the lines that were written since the last time.
    void refresh();
    const LogFilter& filter() const { return m_filter; }
    /// Whether the whole log has been looked through.
    bool isComplete() const { return m_log && m_counted.begin == 0; }

    int rowCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;

    /// Nothing until the row has been fetched.
    std::optional<Line> line(int row) const;
    /// Reads those of the rows that are not at hand; `dataChanged` follows.
    void fetch(int first, int last);
    /// Finds the first row at or after a position, else the last row; `located` follows.
    void locate(qint64 position);
    /// Hands over the rows' lines as one text, unless that is over `maxCopiedBytes`.
    void text(int first, int last, const std::function<void(const QString&)>& onText);

signals:
    void countingProgressed();
    void located(int row);
    void failed(const QString& message);

private:
    using Lines = std::vector<Line>;
    using LinesByBlock = std::map<qint64, Lines>;
    struct Block : LogBlock {
        int ordinal = 0; ///< Of its first line. Unlike a row's number, it stays as older blocks are put in.
    };
    struct Growth;

    void countNewer();
    void append(const Growth& growth);
    void countOlder();
    void continueLocating();
    void keep(const LinesByBlock& lines);
    int firstRow(const Block& block) const { return block.ordinal - m_blocks.front().ordinal; }
    std::deque<Block>::const_iterator blockOf(int row) const;
    Request::OnError reportError();

    JobId m_job;
    LogFilter m_filter;
    std::shared_ptr<const LogReader> m_log;
    LogRange m_counted;
    std::deque<Block> m_blocks;
    QCache<qint64, Lines> m_lines; ///< By their block's position.
    std::vector<qint64> m_fetching;
    std::optional<qint64> m_sought;
    bool m_refreshAgain = false;
    Request m_newer, m_older, m_fetch, m_locate, m_copy;
};

} // namespace penstock
