#pragma once

#include "engine/catalog/reading/ReadTask.h"

namespace penstock {

/// The path of a gzip file's content, in the scratch folder. Throws Invalid if the file is damaged or cut off.
QString unpackedCopy(const ReadTask& task, const QString& path);

/// The encoding that a byte-order mark in `head` stands for, else `setting`; empty for UTF-8.
QString encodingOf(const QByteArray& head, const QString& setting);

struct DecodedCopy {
    QString path;
    bool isWhole = false; ///< Else it ends where the file stops being in that encoding.
};

/// The file as UTF-8, in the scratch folder. Throws Invalid if there is no such encoding.
DecodedCopy decodedCopy(const ReadTask& task, const QString& path, const QString& encoding);

} // namespace penstock
