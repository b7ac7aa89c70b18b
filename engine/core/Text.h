#pragma once

#include <QString>
#include <QStringList>
#include <fmt/format.h>

#include <map>
#include <optional>

template <>
struct fmt::formatter<QString> : fmt::formatter<std::string_view> {
    auto format(const QString& text, format_context& context) const
    {
        return fmt::formatter<std::string_view>::format(text.toStdString(), context);
    }
};

namespace penstock {

/// Fills each `{}` in one pass, so that users' text is never taken for a placeholder.
template <typename... Args>
QString phrase(fmt::format_string<Args...> pattern, Args&&... args)
{
    return QString::fromStdString(fmt::format(pattern, std::forward<Args>(args)...));
}

/// "a, b or c", with the given last word.
QString listed(const QStringList& items, const QString& lastWord = "and");

template <typename Value>
QStringList keysOf(const std::map<QString, Value>& map)
{
    QStringList keys;
    for (const auto& entry : map)
        keys << entry.first;
    return keys;
}

/// "9,800,068".
QString grouped(qint64 number);

/// "1 row", "2,000 rows".
QString counted(qint64 number, const QString& noun);

/// The candidate that `name` is most likely a slip for, if any is close.
std::optional<QString> nearestName(const QString& name, const QStringList& candidates);

/// " Did you mean X?" to end a message with, or nothing.
QString didYouMean(const QString& name, const QStringList& candidates);

} // namespace penstock
