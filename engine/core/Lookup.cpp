#include "engine/core/Lookup.h"

#include <functional>

namespace penstock {

size_t lookUp(const QString& noun, const QString& reference, const std::vector<Handle>& handles)
{
    const std::function<bool(const Handle&)> ways[] = {
        [&](const Handle& handle) { return handle.id == reference; },
        [&](const Handle& handle) { return handle.names.contains(reference); },
        [&](const Handle& handle) { return !reference.isEmpty() && handle.id.startsWith(reference); },
    };
    for (const auto& matches : ways) {
        size_t found = 0;
        QStringList ids;
        for (size_t index = 0; index < handles.size(); ++index) {
            if (matches(handles[index])) {
                found = index;
                ids << handles[index].id;
            }
        }
        if (ids.size() == 1)
            return found;
        if (ids.size() > 1) {
            throw Invalid(phrase("\"{}\" names more than one {}, such as {}. Give the whole ID.", reference, noun,
                                 listed(ids.mid(0, 3))));
        }
    }
    QStringList names;
    for (const Handle& handle : handles)
        names << handle.names;
    throw NotFound(phrase("There is no {} \"{}\".{}", noun, reference, didYouMean(reference, names)));
}

} // namespace penstock
