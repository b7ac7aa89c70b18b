#pragma once

#include "engine/core/Error.h"

#include <vector>

namespace penstock {

/// A value from a HOCON file, with includes, merges and substitutions all done.
struct HoconValue {
    enum class Kind { Null, Boolean, Number, Text, Array, Object };

    Kind kind = Kind::Null;
    QString key; ///< In the object that holds it.
    QString text; ///< Of anything but an array or object. A number is as it was written.
    std::vector<HoconValue> children; ///< An array's items, or an object's fields in the order of their keys.
    Location where;
};

/// Throws Invalid, with the file and line.
HoconValue readHocon(const QString& path);

} // namespace penstock
