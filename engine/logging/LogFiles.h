#pragma once

#include "engine/system/Descriptor.h"

#include <QString>

#include <string_view>
#include <vector>

namespace penstock {

/// A log's own file holds its beginning. What follows goes into parts, of which the last two are kept.
struct LogLimits {
    qint64 beginningBytes = qint64(1) << 30;
    qint64 partBytes = 128 << 20;
};

/// One file of a log. It starts with a whole line.
struct LogPart {
    QString path;
    qint64 start = 0; ///< The number of bytes that were logged before it, kept or not.
};

/// The folder of the parts that follow the log's own file.
QString logPartsFolder(const QString& file);
/// The log's own file, which need not exist, then its further parts in order.
std::vector<LogPart> logParts(const QString& file);

/// Adds lines to a log's files. Nothing is held back, so others see a line at once and it outlives the process.
class LogAppender {
public:
    LogAppender(QString file, const LogLimits& limits);

    /// Writes all of `line`, or else nothing and throws Failed.
    void append(std::string_view line);

private:
    void open(const LogPart& part);
    void startPart();
    void write(std::string_view bytes);

    QString m_file;
    LogLimits m_limits;
    LogPart m_part;
    Descriptor m_descriptor;
    qint64 m_size = 0;
};

} // namespace penstock
