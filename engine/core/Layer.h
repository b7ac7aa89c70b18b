#pragma once

#include "engine/core/Id.h"
#include "engine/core/Words.h"

#include <vector>

namespace penstock {

enum class LayerKind { Table, Linked };
enum class FileFormat { Csv, Json, Parquet, Lines };
enum class OutputMode { Replace, Append, Merge };
enum class Combine { Sum, Min, Max };

template <>
struct Words<LayerKind> {
    static constexpr auto noun = "layer kind";
    static constexpr std::array all{"table", "linked"};
};
template <>
struct Words<FileFormat> {
    static constexpr auto noun = "file format";
    static constexpr std::array all{"csv", "json", "parquet", "lines"};
};
template <>
struct Words<OutputMode> {
    static constexpr auto noun = "mode of output";
    static constexpr std::array all{"replace", "append", "merge"};
};
template <>
struct Words<Combine> {
    static constexpr auto noun = "way to combine";
    static constexpr std::array all{"sum", "min", "max"};
};

struct Column {
    QString name;
    QString type; ///< As SQL spells it.

    bool operator==(const Column&) const = default;
};
using Schema = std::vector<Column>;

/// How to read users' files. What is left empty is found out from the files.
struct ReadSettings {
    std::optional<FileFormat> format;
    Schema columns; ///< Types for the columns that it names.
    QString fileColumn;
    QString delimiter;
    QString decimal;
    QString dateFormat;
    QString encoding;
    std::optional<int> skip;
    QStringList nullText;

    bool operator==(const ReadSettings&) const = default;
};

/// One file of a layer. Its path is absolute here, wherever the workspace now is.
struct DataFile {
    QString path;
    qint64 bytes = 0;
    qint64 rows = 0; ///< Of a table's file.
    QString identity; ///< Of a linked file: its inode and time of change.
    QString fingerprint; ///< Of a linked file.

    bool operator==(const DataFile&) const = default;
};

/// Rows held in Parquet files that Penstock wrote.
struct StoredTable {
    Schema schema;
    std::vector<DataFile> files;

    qint64 rows() const
    {
        qint64 total = 0;
        for (const DataFile& file : files)
            total += file.rows;
        return total;
    }
};

/// A layer as it is at one version of its catalog.
struct Layer {
    QString name;
    LayerKind kind = LayerKind::Table;
    StoredTable content; ///< A linked layer has files, and no stored schema or row counts.
    QStringList patterns; ///< Of a linked layer.
    ReadSettings settings;
    qint64 changedInVersion = 0;
    std::optional<PipelineId> writer;
    QString writerName;
};

/// Where a step's rows are published, and how they meet the rows that are there.
struct Output {
    QString layer;
    OutputMode mode = OutputMode::Replace;
    QStringList partition;
    QStringList key;
    std::map<QString, Combine> combine;
};

} // namespace penstock
