#pragma once

#include "engine/logging/LogFormat.h"

#include <QFont>
#include <QRect>

class QPainter;

namespace penstock {

/// Lays log entries out in columns, each on one line, and paints them. Widths are in characters.
class LogColumns {
public:
    LogColumns();

    /// Widens the columns as far as the entry needs.
    void makeRoomFor(const LogEntry& entry);
    int width() const;
    int charactersIn(int pixels) const;
    /// Whether the message can be read whole on a line of that many pixels.
    bool showsWhole(const QString& message, int pixels) const;

    /// Marks where `search` occurs.
    void paint(QPainter& painter, const QRect& area, const LogEntry& entry, int scrolledBy,
               const QString& search) const;

private:
    QFont m_font;
    int m_loggerWidth = 0;
    int m_messageWidth = 0;
};

} // namespace penstock
