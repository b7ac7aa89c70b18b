#include "app/cli/Output.h"

#include "engine/logging/LogFormat.h"
#include "engine/system/Files.h"

#include <sys/ioctl.h>
#include <unistd.h>

#include <cstdio>
#include <cwchar>

namespace penstock::cli {
namespace {

constexpr int maxColumnWidth = 60;
constexpr size_t maxHeldRows = 1000;
constexpr qsizetype maxHeldLetters = 1'000'000;

[[noreturn]] void throwUnwritable()
{
    if (errno == EPIPE)
        throw ReaderGone();
    throwSystemError("write", "the results");
}

std::string harmlessLines(const QString& text)
{
    QStringList lines = text.split('\n');
    for (QString& line : lines)
        line = harmless(line);
    return lines.join('\n').toStdString() + '\n';
}

int columnsTaken(const QString& text)
{
    int columns = 0;
    for (const wchar_t letter : text.toStdWString())
        columns += std::abs(::wcwidth(letter)); // -1 for what the locale does not know.
    return columns;
}

} // namespace

QString harmless(const QString& text)
{
    if (std::ranges::none_of(text, logformat::isControl))
        return text;
    QString safe;
    for (const QChar letter : text)
        safe += logformat::isControl(letter) ? QString::fromStdString(logformat::escaped(letter)) : QString(letter);
    return safe;
}

void printBytes(std::string_view bytes)
{
    if (std::fwrite(bytes.data(), 1, bytes.size(), stdout) != bytes.size())
        throwUnwritable();
}

void print(const QString& lines)
{
    printBytes(harmlessLines(lines));
}

void flushOutput()
{
    if (std::fflush(stdout) != 0)
        throwUnwritable();
}

void tell(const QString& lines)
{
    std::fflush(stdout);
    std::fputs(harmlessLines(lines).c_str(), stderr);
}

QString localText(std::optional<Time> time)
{
    return time ? toLocal(*time).toString("yyyy-MM-dd HH:mm:ss") : QString();
}

void printFields(const Fields& fields)
{
    Table table({});
    for (auto [label, value] : fields) {
        for (const QString& line : value.split('\n', Qt::SkipEmptyParts))
            table.add({std::exchange(label, {}), line});
    }
    table.finish();
}

Table::Table(const QStringList& headings, std::vector<bool> alignRight)
    : m_alignRight(std::move(alignRight))
{
    if (!headings.isEmpty())
        add(headings);
}

void Table::add(QStringList cells)
{
    for (QString& cell : cells)
        cell = harmless(cell);
    if (m_streaming) {
        printRow(cells);
        return;
    }
    m_widths.resize(cells.size());
    m_alignRight.resize(cells.size());
    for (qsizetype column = 0; column < cells.size(); ++column) {
        m_widths[column] = std::clamp(columnsTaken(cells[column]), m_widths[column], maxColumnWidth);
        m_heldLetters += cells[column].size();
    }
    m_heldRows.push_back(std::move(cells));
    if (m_heldRows.size() > maxHeldRows || m_heldLetters > maxHeldLetters)
        finish();
}

void Table::finish()
{
    m_streaming = true;
    for (const QStringList& cells : std::exchange(m_heldRows, {}))
        printRow(cells);
}

void Table::printRow(const QStringList& cells) const
{
    QString line;
    int owedSpaces = 0;
    for (qsizetype column = 0; column < cells.size(); ++column) {
        const int padding = std::max(0, m_widths[column] - columnsTaken(cells[column]));
        if (m_alignRight[column])
            owedSpaces += padding;
        if (!cells[column].isEmpty())
            line += QString(std::exchange(owedSpaces, 0), ' ') + cells[column];
        owedSpaces += 2 + (m_alignRight[column] ? 0 : padding);
    }
    printBytes((line + '\n').toStdString());
}

void StatusLine::show(const QString& text)
{
    winsize terminal{};
    if (text == m_shown || ::ioctl(STDERR_FILENO, TIOCGWINSZ, &terminal) != 0 || qgetenv("TERM") == "dumb")
        return;
    m_shown = text;
    // A line that wraps could not be wiped.
    const int room = (terminal.ws_col > 0 ? terminal.ws_col : 80) - 1;
    QString line = harmless(text).left(room);
    while (columnsTaken(line) > room)
        line.chop(1);
    std::fputs(('\r' + line + "\033[K").toUtf8(), stderr);
}

} // namespace penstock::cli
