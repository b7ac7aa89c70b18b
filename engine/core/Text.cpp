#include "engine/core/Text.h"

#include <QLocale>

#include <numeric>

namespace penstock {
namespace {

qsizetype editDistance(const QString& from, const QString& to)
{
    std::vector<qsizetype> row(to.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const QChar letter : from) {
        qsizetype diagonal = row[0]++;
        for (qsizetype column = 1; column <= to.size(); ++column) {
            const qsizetype replaced = diagonal + (letter == to[column - 1] ? 0 : 1);
            diagonal = std::exchange(row[column], std::min({replaced, row[column] + 1, row[column - 1] + 1}));
        }
    }
    return row.back();
}

} // namespace

QString listed(const QStringList& items, const QString& lastWord)
{
    if (items.size() < 2)
        return items.value(0);
    return phrase("{} {} {}", items.first(items.size() - 1).join(", "), lastWord, items.last());
}

QString grouped(qint64 number)
{
    return QLocale(QLocale::English).toString(number);
}

QString counted(qint64 number, const QString& noun)
{
    return phrase("{} {}{}", grouped(number), noun, number == 1 ? "" : "s");
}

std::optional<QString> nearestName(const QString& name, const QStringList& candidates)
{
    std::optional<QString> nearest;
    qsizetype limit = std::max<qsizetype>(2, name.size() / 3);
    for (const QString& candidate : candidates) {
        if (std::abs(candidate.size() - name.size()) > limit)
            continue;
        const qsizetype distance = editDistance(name.toCaseFolded(), candidate.toCaseFolded());
        if (distance <= limit && distance < candidate.size()) {
            nearest = candidate;
            limit = distance - 1;
        }
    }
    return nearest;
}

QString didYouMean(const QString& name, const QStringList& candidates)
{
    const auto nearest = nearestName(name, candidates);
    return nearest ? phrase(" Did you mean {}?", *nearest) : QString();
}

} // namespace penstock
