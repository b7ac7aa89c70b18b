#include "engine/secrets/SecretMask.h"

#include <QRegularExpression>

#include <algorithm>
#include <vector>

namespace penstock {

void SecretMask::add(const QString& secret)
{
    static const QRegularExpression lineBreak("[\r\n]");
    // A line that is only a bracket of JSON gives nothing away, and hiding it would garble every other message.
    static const QRegularExpression structure(R"(\A[\[\]{},]*\z)");
    if (!secret.trimmed().isEmpty())
        m_hidden << secret.trimmed();
    for (const QString& line : secret.split(lineBreak)) {
        if (!line.trimmed().contains(structure))
            m_hidden << line.trimmed();
    }
    m_hidden.removeDuplicates();
}

QString SecretMask::apply(const QString& text) const
{
    // Replacing one secret after another would leave the rest of a secret that overlaps an earlier one.
    std::vector<std::pair<qsizetype, qsizetype>> spans;
    for (const QString& hidden : m_hidden) {
        for (qsizetype at = text.indexOf(hidden); at >= 0; at = text.indexOf(hidden, at + 1))
            spans.emplace_back(at, at + hidden.size());
    }
    if (spans.empty())
        return text;
    std::ranges::sort(spans);

    QString masked;
    qsizetype done = 0;
    for (const auto& [begin, end] : spans) {
        if (begin >= done)
            masked += text.sliced(done, begin - done) + "***";
        done = std::max(done, end);
    }
    return masked + text.sliced(done);
}

} // namespace penstock
