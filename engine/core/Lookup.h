#pragma once

#include "engine/core/Error.h"

#include <vector>

namespace penstock {

/// What a thing can be called: its ID, which a prefix may stand for, and names that must match whole.
struct Handle {
    QString id;
    QStringList names;
};

/// The one handle that `reference` means: by ID, else by name, else by ID prefix. Throws NotFound, with the nearest
/// name, or Invalid, with the candidates, calling the thing a `noun`.
size_t lookUp(const QString& noun, const QString& reference, const std::vector<Handle>& handles);

template <typename Thing, typename HandleOf>
Thing lookUp(const QString& noun, const QString& reference, const std::vector<Thing>& things, HandleOf handleOf)
{
    std::vector<Handle> handles;
    handles.reserve(things.size());
    for (const Thing& thing : things)
        handles.push_back(handleOf(thing));
    return things[lookUp(noun, reference, handles)];
}

} // namespace penstock
