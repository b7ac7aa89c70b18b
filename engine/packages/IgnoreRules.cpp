#include "engine/packages/IgnoreRules.h"

#include <QStringList>

#include <fnmatch.h>

namespace penstock {
namespace {

bool matchesPath(const QByteArrayList& parts, const QByteArrayList& names)
{
    // reached[n]: the parts so far can stand for the first n names.
    std::vector<bool> reached(names.size() + 1);
    reached[0] = true;
    for (const QByteArray& part : parts) {
        if (part == "**") {
            std::fill(std::ranges::find(reached, true), reached.end(), true);
            continue;
        }
        for (qsizetype count = names.size(); count > 0; --count)
            reached[count] = reached[count - 1] && ::fnmatch(part, names[count - 1], 0) == 0;
        reached[0] = false;
    }
    return reached.back();
}

} // namespace

IgnoreRules::IgnoreRules(const QString& text)
{
    for (QString line : text.split('\n')) {
        while (line.endsWith(' ') && !line.endsWith("\\ "))
            line.chop(1);
        if (line.startsWith('#'))
            continue;
        Rule rule{.keeps = line.startsWith('!'), .foldersOnly = line.endsWith('/')};
        line = line.mid(rule.keeps ? 1 : 0).chopped(rule.foldersOnly ? 1 : 0);
        if (line.isEmpty())
            continue;
        if (!line.contains('/'))
            line.prepend("**/");
        else if (line.endsWith("/**"))
            line.append("/*");
        rule.parts = line.toUtf8().split('/');
        rule.parts.removeAll(QByteArray());
        m_rules.push_back(std::move(rule));
    }
}

bool IgnoreRules::ignores(const QString& path, bool isFolder) const
{
    const QByteArrayList names = path.toUtf8().split('/');
    const auto last = std::find_if(m_rules.rbegin(), m_rules.rend(), [&](const Rule& rule) {
        return (isFolder || !rule.foldersOnly) && matchesPath(rule.parts, names);
    });
    return last != m_rules.rend() && !last->keeps;
}

} // namespace penstock
