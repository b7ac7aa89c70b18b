#include "models/logs/LogModel.h"

#include "engine/control/JobLogs.h"

namespace penstock {
namespace {

constexpr qint64 firstCountedBytes = 256 << 10;
constexpr qint64 countedBytesPerStep = 64 << 20;
constexpr qsizetype cachedLogBytes = 48 << 20;
/// So many of the newest rows come with their text, or a view that follows them would flicker.
constexpr int rowsSentAhead = 200;

std::vector<LogModel::Line> readLogLines(const LogReader& log, LogRange range, const LogFilter& filter)
{
    std::vector<LogModel::Line> lines;
    log.read(range, filter, [&](qint64 position, std::string_view text) {
        lines.push_back({position, std::string(text)});
        return true;
    });
    return lines;
}

} // namespace

struct LogModel::Growth {
    std::shared_ptr<const LogReader> log;
    LogRange range;
    std::vector<LogBlock> blocks;
    LinesByBlock lines;
};

LogModel::LogModel(Backend& backend, QObject* parent)
    : QAbstractListModel(parent)
    , m_lines(cachedLogBytes)
    , m_newer(backend)
    , m_older(backend)
    , m_fetch(backend)
    , m_locate(backend)
    , m_copy(backend)
{
}

void LogModel::show(const JobId& job, const LogFilter& filter)
{
    beginResetModel();
    m_job = job;
    m_filter = filter;
    m_log.reset();
    m_blocks.clear();
    m_lines.clear();
    m_sought.reset();
    for (Request* request : {&m_older, &m_fetch, &m_locate})
        request->cancel();
    endResetModel();
    countNewer();
    emit countingProgressed();
}

void LogModel::refresh()
{
    if (m_newer.isBusy())
        m_refreshAgain = true;
    else
        countNewer();
}

void LogModel::countNewer()
{
    m_refreshAgain = false;
    const auto from = m_log ? std::optional(m_counted.end) : std::nullopt;
    const auto count = [job = m_job, filter = m_filter, from](const Engine& engine, std::stop_token stop) {
        Growth growth;
        growth.log = std::make_shared<const LogReader>(JobLogs(engine).open(job));
        const LogReader& log = *growth.log;
        growth.range = {from ? *from : log.lineBefore(log.end(), firstCountedBytes), log.end()};
        growth.blocks = log.index(growth.range, filter, std::move(stop));
        int rows = 0;
        for (auto block = growth.blocks.rbegin(); block != growth.blocks.rend() && rows < rowsSentAhead; ++block) {
            growth.lines[block->range.begin] = readLogLines(log, block->range, filter);
            rows += block->lines;
        }
        return growth;
    };
    m_newer.run(count, std::bind_front(&LogModel::append, this), reportError());
}

void LogModel::append(const Growth& growth)
{
    // Lines that were counted are gone: the size limit took them, or the job was deleted.
    if (m_log && (growth.log->bytesLeftOut() != m_log->bytesLeftOut() || growth.range.end < m_counted.end))
        return show(m_job, m_filter);

    const bool isFirst = !m_log;
    m_log = growth.log;
    m_counted = {isFirst ? growth.range.begin : m_counted.begin, growth.range.end};
    keep(growth.lines);
    for (const LogBlock& block : growth.blocks) {
        beginInsertRows({}, rowCount(), rowCount() + block.lines - 1);
        m_blocks.push_back({block, m_blocks.empty() ? 0 : m_blocks.back().ordinal + m_blocks.back().lines});
        endInsertRows();
    }
    if (isFirst)
        countOlder();
    if (m_refreshAgain)
        countNewer();
    continueLocating();
    emit countingProgressed();
}

void LogModel::countOlder()
{
    if (isComplete())
        return;
    const auto count = [log = m_log, filter = m_filter, end = m_counted.begin](const Engine&, std::stop_token stop) {
        const LogRange range{log->lineBefore(end, countedBytesPerStep), end};
        return Growth{log, range, log->index(range, filter, std::move(stop))};
    };
    const auto prepend = [this](const Growth& growth) {
        m_counted.begin = growth.range.begin;
        for (auto block = growth.blocks.rbegin(); block != growth.blocks.rend(); ++block) {
            beginInsertRows({}, 0, block->lines - 1);
            m_blocks.push_front({*block, m_blocks.empty() ? 0 : m_blocks.front().ordinal - block->lines});
            endInsertRows();
        }
        countOlder();
        continueLocating();
        emit countingProgressed();
    };
    m_older.run(count, prepend, reportError());
}

int LogModel::rowCount(const QModelIndex& parent) const
{
    return parent.isValid() || m_blocks.empty() ? 0 : firstRow(m_blocks.back()) + m_blocks.back().lines;
}

QVariant LogModel::data(const QModelIndex& index, int role) const
{
    const auto found = role == Qt::DisplayRole ? line(index.row()) : std::nullopt;
    return found ? QString::fromStdString(found->text) : QVariant();
}

std::deque<LogModel::Block>::const_iterator LogModel::blockOf(int row) const
{
    return std::prev(std::ranges::upper_bound(m_blocks, m_blocks.front().ordinal + row, {}, &Block::ordinal));
}

std::optional<LogModel::Line> LogModel::line(int row) const
{
    if (row < 0 || row >= rowCount())
        return std::nullopt;
    const Block& block = *blockOf(row);
    const Lines* lines = m_lines[block.range.begin];
    const int offset = row - firstRow(block);
    return lines && offset < std::ssize(*lines) ? std::optional((*lines)[offset]) : std::nullopt;
}

void LogModel::fetch(int first, int last)
{
    if (first >= rowCount())
        return;
    std::vector<LogRange> missing;
    std::vector<qint64> positions;
    for (auto block = blockOf(first); block != m_blocks.end() && firstRow(*block) <= last; ++block) {
        if (!m_lines.contains(block->range.begin)) {
            missing.push_back(block->range);
            positions.push_back(block->range.begin);
        }
    }
    if (missing.empty() || (m_fetch.isBusy() && positions == m_fetching))
        return;
    m_fetching = positions;
    const auto read = [log = m_log, filter = m_filter, missing](const Engine&) {
        LinesByBlock lines;
        for (const LogRange& range : missing)
            lines[range.begin] = readLogLines(*log, range, filter);
        return lines;
    };
    const auto take = [this](const LinesByBlock& lines) {
        keep(lines);
        emit dataChanged(index(0), index(rowCount() - 1));
    };
    m_fetch.run(read, take, reportError());
}

void LogModel::keep(const LinesByBlock& lines)
{
    for (const auto& [position, block] : lines) {
        size_t bytes = 0;
        for (const Line& line : block)
            bytes += sizeof line + line.text.size();
        m_lines.insert(position, new Lines(block), static_cast<qsizetype>(bytes));
    }
}

void LogModel::locate(qint64 position)
{
    m_sought = position;
    refresh();
}

void LogModel::continueLocating()
{
    if (!m_sought || *m_sought < m_counted.begin || m_blocks.empty()
        || (*m_sought >= m_counted.end && m_newer.isBusy()))
        return;
    const qint64 position = *std::exchange(m_sought, std::nullopt);
    const auto block = std::ranges::upper_bound(m_blocks, position, {}, [](const Block& one) { return one.range.end; });
    if (block == m_blocks.end())
        return emit located(rowCount() - 1);
    const auto countBefore = [log = m_log, filter = m_filter, before = LogRange{block->range.begin, position}](
                                 const Engine&) { return static_cast<int>(readLogLines(*log, before, filter).size()); };
    const auto tell = [this, found = *block](int before) {
        emit located(std::min(firstRow(found) + before, rowCount() - 1));
    };
    m_locate.run(countBefore, tell, reportError());
}

void LogModel::text(int first, int last, const std::function<void(const QString&)>& onText)
{
    const Block& block = *blockOf(first);
    const auto read = [log = m_log, filter = m_filter, block, from = firstRow(block), first, last](const Engine&) {
        std::string text;
        int row = from;
        log->read({block.range.begin}, filter, [&](qint64, std::string_view line) {
            if (row >= first)
                text.append(line).push_back('\n');
            if (std::ssize(text) > maxCopiedBytes)
                throw Refused(phrase("That is over {} MiB, too much to copy. Save it instead.", maxCopiedBytes >> 20));
            return ++row <= last;
        });
        return QString::fromStdString(text);
    };
    m_copy.run(read, onText, reportError());
}

Request::OnError LogModel::reportError()
{
    return [this](const QString& message) { emit failed(message); };
}

} // namespace penstock
