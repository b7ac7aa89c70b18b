#include "engine/alerts/Addresses.h"

#include "engine/core/Error.h"

#include <QRegularExpression>
#include <QUrl>

namespace penstock {
namespace {

[[noreturn]] void throwNoAddress(const QString& text)
{
    throw Invalid(phrase("\"{}\" is not a mail address. Write it like ann@example.com or Ann <ann@example.com>.",
                         text.simplified().left(100)));
}

QString checkedAddress(const QString& text)
{
    static const QRegularExpression wrapping(R"(\A["']?(?:mailto:)?(.*?)["']?\z)",
                                             QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression user(R"(\A[\w!#$%&'*+/=?^`{|}~-]+(\.[\w!#$%&'*+/=?^`{|}~-]+)*\z)");
    static const QRegularExpression host(R"(\A(localhost|[a-z0-9-]+(\.[a-z0-9-]+)+)\z)");
    const QString bare = wrapping.match(text.trimmed()).captured(1);
    const QString local = bare.section('@', 0, 0);
    const QString domain = QString::fromLatin1(QUrl::toAce(bare.section('@', 1)));
    if (!local.contains(user) || !domain.contains(host) || local.size() + domain.size() > 253)
        throwNoAddress(text);
    return local + '@' + domain;
}

/// A word such as `ann.example.com` is an address with a slip in it, and must not be passed over as a name.
bool couldBeName(const QString& text)
{
    static const QRegularExpression addressLike(R"([@<>]|\w\.\w\w)");
    return !text.contains(addressLike);
}

/// What stands between two commas, semicolons or line breaks.
QStringList addressesInEntry(const QString& entry)
{
    static const QRegularExpression nameOrComment(R"("(?:[^"\\]|\\.)*"(?=\s*[<\t])|\([^()@]*\))");
    static const QRegularExpression bracketed(R"(([^<>]*)<([^<>]*)>)");
    const QString text = QString(entry).replace(nameOrComment, " ");
    QStringList addresses;
    qsizetype done = 0;
    for (const auto& match : bracketed.globalMatch(text)) {
        if (match.capturedStart() != done)
            throwNoAddress(entry);
        for (const QString& word : match.captured(1).simplified().split(' ')) {
            if (word.contains('@'))
                addresses << checkedAddress(word);
        }
        addresses << checkedAddress(match.captured(2));
        done = match.capturedEnd();
    }
    // Tabs part the cells of a spreadsheet's row, some of which are names.
    for (const QString& cell : text.sliced(done).split('\t')) {
        if (text.contains('@') && couldBeName(cell) && text.contains('\t'))
            continue;
        for (const QString& word : cell.simplified().split(' ', Qt::SkipEmptyParts)) {
            if (!word.contains('@'))
                throwNoAddress(cell);
            addresses << checkedAddress(word);
        }
    }
    if (addresses.isEmpty())
        throwNoAddress(entry);
    return addresses;
}

} // namespace

QStringList parseAddresses(const QString& text)
{
    static const QRegularExpression invisible(R"(\p{Cf})");
    static const QRegularExpression entries(R"((?:"(?:[^"\\\v]|\\.)*+"|\([^()\v]*+\)|<[^<>\v]*+>|[^,;\v])++)");
    // Mail programs write `Lee, Ann <ann@example.com>` without quotes.
    static const QRegularExpression restOfName(R"(\G,[^,;@"<\v]*[^\s,;@"<]\h*<)");
    const QString visible = text.normalized(QString::NormalizationForm_KC).remove(invisible);
    QStringList addresses;
    for (const auto& match : entries.globalMatch(visible)) {
        const QString entry = match.captured();
        if (entry.trimmed().isEmpty()
            || (couldBeName(entry) && restOfName.match(visible, match.capturedEnd()).hasMatch()))
            continue;
        for (const QString& address : addressesInEntry(entry)) {
            if (!addresses.contains(address, Qt::CaseInsensitive))
                addresses << address;
        }
    }
    return addresses;
}

QString parseAddress(const QString& text)
{
    const QStringList addresses = parseAddresses(text);
    if (addresses.size() != 1)
        throw Invalid("Give one mail address, such as penstock@example.com.");
    return addresses.front();
}

} // namespace penstock
