#pragma once

#include "engine/core/Id.h"
#include "engine/core/Time.h"
#include "engine/core/Words.h"

namespace penstock {

/// An enum's word with a capital: "Running".
template <Worded Enum>
QString title(Enum value)
{
    const QString text = word(value);
    return text.first(1).toUpper() + text.sliced(1);
}

/// A name, with its project where all are shown and that is not the default one.
QString nameInScope(const QString& name, const ProjectId& project, const Scope& scope);

/// Local, and as short as `now` allows: "14:00:12", "4 Mar 14:00", "4 Mar 2025".
QString timeText(Time time, Time now);
/// For tooltips: "2026-03-04 14:00:12.104 CET".
QString exactTimeText(Time time);
/// "just now", "12 min ago", "3 days ago".
QString agoText(Time time, Time now);
/// "512 bytes", "1.4 MB".
QString sizeText(qint64 bytes);
/// "7.0 GiB".
QString memoryText(qint64 bytes);

} // namespace penstock
