#include "engine/logging/Log4jProperties.h"

#include "engine/logging/Levels.h"

#include <QRegularExpression>

namespace penstock {
namespace {

struct Property {
    QString value;
    int line = 0;
};
using Properties = std::map<QString, Property>;

Properties readProperties(const QString& text)
{
    static const QRegularExpression assignment(R"(\A([^\s=:]+)\s*[=:]?\s*(.*)\z)");
    Properties properties;
    const QStringList lines = text.split('\n');
    for (int index = 0; index < lines.size(); ++index) {
        const int number = index + 1;
        QString line = lines[index].trimmed();
        if (line.startsWith('#') || line.startsWith('!'))
            continue;
        while (line.endsWith('\\') && !line.endsWith("\\\\") && index + 1 < lines.size()) {
            line.chop(1);
            line += lines[++index].trimmed();
        }
        if (const auto match = assignment.match(line); match.hasMatch())
            properties[match.captured(1)] = {match.captured(2), number};
    }
    return properties;
}

/// The first item of a list, or of the variable that stands there: `${name}`, or `${name:-default}`.
QString firstItem(const QString& value, const Properties& properties)
{
    static const QRegularExpression variable(R"(\A\$\{(?:\w+:(?!-))?(.+?)(?::-(.*?))?\})");
    QString list = value;
    if (const auto match = variable.match(value); match.hasMatch()) {
        auto defined = properties.find(match.captured(1));
        if (defined == properties.end())
            defined = properties.find("property." + match.captured(1));
        if (defined != properties.end())
            list = defined->second.value;
        else if (match.hasCaptured(2))
            list = match.captured(2);
    }
    return list.section(',', 0, 0).trimmed();
}

std::optional<LogLevel> log4jLevel(const QString& name)
{
    const QString level = name.toLower();
    if (level.isEmpty() || level == "inherited" || level == "null")
        return std::nullopt;
    if (level == "all" || level == "trace")
        return LogLevel::Debug;
    if (level == "fatal" || level == "off")
        return LogLevel::Error;
    return fromWord<LogLevel>(name);
}

/// The logger whose level the key sets, if it sets one.
std::optional<QString> loggerOfKey(const QString& key, const Properties& properties)
{
    static const QRegularExpression root(R"(\A(log4j\.root(Logger|Category)|rootLogger(\.level)?)\z)");
    static const QRegularExpression version1(R"(\Alog4j\.(?:logger|category)\.(.*)\z)");
    static const QRegularExpression version2(R"(\A(logger\.[^.]+)(?:\.level)?\z)");
    if (key.contains(root))
        return QString();
    QString logger;
    if (const auto named = version1.match(key); named.hasMatch()) {
        logger = named.captured(1);
    } else if (const auto labelled = version2.match(key); labelled.hasMatch()) {
        const auto name = properties.find(labelled.captured(1) + ".name");
        if (name == properties.end())
            throw Invalid(phrase("This logger has no name. Add {}.name.", labelled.captured(1)));
        logger = firstItem(name->second.value, properties);
    } else {
        return std::nullopt;
    }
    checkLoggerName(logger);
    return logger;
}

} // namespace

LogLevels parseLog4jProperties(const QString& text, const QString& shownAs)
{
    const Properties properties = readProperties(text);
    LevelChanges changes;
    for (const auto& [key, property] : properties) {
        try {
            if (const auto logger = loggerOfKey(key, properties))
                changes[*logger] = log4jLevel(firstItem(property.value, properties));
        } catch (const Invalid& error) {
            throw Invalid({shownAs, property.line}, error.message());
        }
    }
    if (changes.empty())
        throw Invalid({shownAs}, "The file sets no level. Use keys such as log4j.rootLogger or rootLogger.level.");
    return withChanges({}, changes);
}

} // namespace penstock
