#pragma once

#include "engine/core/Error.h"

#include <array>

namespace penstock {

/// Specialise with `noun` and `all`, in the enumerators' order, to give an enum the words that users and the
/// workspace know it by.
template <typename Enum>
struct Words;

template <typename Enum>
concept Worded = requires
{
    Words<Enum>::all;
};

template <Worded Enum>
QString word(Enum value)
{
    return QString::fromLatin1(Words<Enum>::all.at(static_cast<size_t>(value)));
}

template <Worded Enum>
QStringList allWords()
{
    return QStringList(Words<Enum>::all.begin(), Words<Enum>::all.end());
}

/// Ignores letter case. Throws Invalid, naming the choices.
template <Worded Enum>
Enum fromWord(const QString& text)
{
    for (size_t index = 0; index < Words<Enum>::all.size(); ++index) {
        if (text.compare(QLatin1String(Words<Enum>::all[index]), Qt::CaseInsensitive) == 0)
            return static_cast<Enum>(index);
    }
    throw Invalid(phrase("\"{}\" is not a {}. Use {}.", text, Words<Enum>::noun, listed(allWords<Enum>(), "or")));
}

} // namespace penstock
