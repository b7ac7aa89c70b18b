#include "engine/core/Names.h"

#include "engine/core/Error.h"

#include <QRegularExpression>

namespace penstock {

void checkIdentifier(const QString& what, const QString& text)
{
    checkName(what, text);
    static const QRegularExpression identifier(R"(\A[\p{L}\p{N}_][\p{L}\p{M}\p{N}_.-]*\z)");
    if (!identifier.match(text).hasMatch()) {
        throw Invalid(phrase("\"{}\" is not a valid {}. Use letters, digits, _, - and ., and start with a letter or "
                             "digit.",
                             text, what));
    }
}

void checkName(const QString& what, const QString& text)
{
    if (text.trimmed().isEmpty())
        throw Invalid(phrase("The {} is empty.", what));
    if (text.size() > maxNameLength)
        throw Invalid(phrase("The {} is longer than {} characters.", what, maxNameLength));
    if (std::ranges::any_of(text, [](QChar letter) { return letter.category() == QChar::Other_Control; }))
        throw Invalid(phrase("The {} has a line break or another control character.", what));
    if (text != text.trimmed())
        throw Invalid(phrase("The {} \"{}\" starts or ends with a space.", what, text));
}

} // namespace penstock
