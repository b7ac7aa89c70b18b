#include "engine/workflow/steps/CommandOutput.h"

#include <QRegularExpression>

namespace penstock {

CommandOutput::CommandOutput(const JobLog& jobLog, Logger& log, qsizetype longestSecret)
    : m_jobLog(jobLog)
    , m_log(log)
    , m_longestSecret(longestSecret)
{
}

void CommandOutput::add(OutputLine line)
{
    static const QRegularExpression colourCode(R"(\e\[[0-9;:]*m)");
    if (line.text.contains(u'\x1b'))
        line.text.remove(colourCode);
    if (line.droppedBytes > 0) {
        // The cut may have left the start of a secret, which masking would not know.
        line.text = m_jobLog.masked(line.text);
        line.text.chop(m_longestSecret);
        line.text += phrase("… (cut from {})", counted(OutputLine::maxBytes + line.droppedBytes, "byte"));
    }
    const LogLevel level = line.isError ? LogLevel::Warn : LogLevel::Info;
    const bool isLogged = level >= m_log.level();
    m_log.log(level, "{}", line.text);
    m_lines.push_back({std::move(line.text), level, isLogged});
    if (m_lines.size() > rememberedLines)
        m_lines.pop_front();
}

void CommandOutput::logHeldBackLines()
{
    for (Line& line : m_lines) {
        if (!std::exchange(line.isLogged, true))
            m_log.keepAfterAll(line.level, line.text);
    }
}

QString CommandOutput::ending() const
{
    constexpr int linesOfEachStream = 5;
    constexpr int shownLength = 300;
    QStringList shown;
    std::map<LogLevel, int> taken;
    for (auto line = m_lines.rbegin(); line != m_lines.rend(); ++line) {
        if (line->text.trimmed().isEmpty() || ++taken[line->level] > linesOfEachStream)
            continue;
        const QString text = m_jobLog.masked(line->text);
        shown.prepend(text.size() > shownLength ? text.first(shownLength) + "…" : text);
    }
    return shown.isEmpty() ? QString() : " Its last lines were:\n" + shown.join('\n');
}

} // namespace penstock
