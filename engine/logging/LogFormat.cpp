#include "engine/logging/LogFormat.h"

namespace penstock::logformat {
namespace {

/// In the order of LogLevel. Each has a first letter of its own.
constexpr std::array<std::string_view, 4> levelTags{"DEBUG", "INFO ", "WARN ", "ERROR"};
constexpr QStringView shortEscaped = u"\\\n\r\t";
constexpr QStringView shortEscapes = u"\\nrt";

bool needsEscape(QChar letter)
{
    return letter == '\\' || isControl(letter);
}

} // namespace

bool isControl(QChar letter)
{
    const char16_t code = letter.unicode();
    return code < 0x20 || (code >= 0x7f && code <= 0x9f) || (code >= 0x2028 && code <= 0x202e)
        || (code >= 0x2066 && code <= 0x2069);
}

std::string escaped(const QString& text)
{
    if (std::ranges::none_of(text, needsEscape))
        return text.toStdString();
    QString result;
    for (const QChar letter : text) {
        if (!needsEscape(letter))
            result += letter;
        else if (const qsizetype index = shortEscaped.indexOf(letter); index >= 0)
            result.append('\\').append(shortEscapes[index]);
        else
            result += phrase("\\u{:04x}", static_cast<int>(letter.unicode()));
    }
    return result.toStdString();
}

QString unescaped(std::string_view bytes)
{
    QString text = QString::fromUtf8(QByteArrayView(bytes));
    if (!text.contains('\\'))
        return text;
    QString result;
    for (QStringView rest = text; !rest.isEmpty();) {
        QChar letter = rest[0];
        qsizetype length = 1;
        if (rest.startsWith(u"\\u") && rest.size() >= 6) {
            letter = QChar(rest.sliced(2, 4).toUShort(nullptr, 16));
            length = 6;
        } else if (letter == '\\' && rest.size() >= 2 && shortEscapes.contains(rest[1])) {
            letter = shortEscaped[shortEscapes.indexOf(rest[1])];
            length = 2;
        }
        result += letter;
        rest = rest.sliced(length);
    }
    return result;
}

std::string afterTime(LogLevel level, const QString& logger, const QString& message)
{
    std::string line = fmt::format("{} {}\t{}", levelTags.at(static_cast<size_t>(level)), escaped(logger),
                                   escaped(message.left(maxMessageLength)));
    if (message.size() > maxMessageLength)
        line += fmt::format(" [{} left out]", counted(message.size() - maxMessageLength, "more character"));
    return line;
}

LogLevel levelOf(std::string_view line)
{
    for (size_t index = 0; index < levelTags.size() && line.size() > levelColumn; ++index) {
        if (levelTags[index].front() == line[levelColumn])
            return static_cast<LogLevel>(index);
    }
    return LogLevel::Info;
}

LogEntry parse(std::string_view line)
{
    const size_t tab = line.find('\t', loggerColumn);
    const QDateTime time = QDateTime::fromString(unescaped(line.substr(0, levelColumn - 1)), Qt::ISODateWithMs);
    if (tab == std::string_view::npos || !time.isValid())
        return {{}, levelOf(line), {}, unescaped(line)};
    return {toTime(time), levelOf(line), unescaped(line.substr(loggerColumn, tab - loggerColumn)),
            unescaped(line.substr(tab + 1))};
}

} // namespace penstock::logformat
