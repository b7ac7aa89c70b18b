#pragma once

#include "engine/core/States.h"
#include "engine/core/Time.h"

#include <QVariant>

namespace penstock {

/// What a colour means. The theme says which colour that is.
enum class Tone { Plain, Muted, Info, Good, Warning, Danger };

/// How a state is shown, the same everywhere: a word, a shape and a colour.
struct StateLook {
    QString word;
    QString icon;
    Tone tone = Tone::Muted;

    bool operator==(const StateLook&) const = default;
};

StateLook lookOf(JobState state);
StateLook lookOf(StepState state);
StateLook lookOf(VersionState state);

/// One bar of a chart that is small enough for a table's cell.
struct MiniBar {
    QString link;
    double height = 0; ///< From 0 to 1.
    Tone tone = Tone::Muted;
    QString toolTip;

    bool operator==(const MiniBar&) const = default;
};

/// What a table shows in one place. Its texts are plain, never HTML.
struct TableCell {
    QString text;
    QString toolTip;
    Tone tone = Tone::Plain;
    bool strong = false;
    QString link; ///< The place that a click leads to.
    std::optional<StateLook> state; ///< Drawn in place of the text, as are the two below.
    std::optional<int> percent;
    std::vector<MiniBar> bars;

    bool operator==(const TableCell&) const = default;
};

TableCell stateCell(const StateLook& look);
/// Local and short, with the exact time in the tooltip.
TableCell timeCell(std::optional<Time> time, Time now);

struct TableRow {
    QString key; ///< Tells the row from the others, and stays the same while its cells change.
    std::vector<TableCell> cells;
    std::vector<TableRow> children; ///< In a tree.

    bool operator==(const TableRow&) const = default;
};

struct TableColumn {
    QString title;
    bool numeric = false;

    bool operator==(const TableColumn&) const = default;
};
using TableColumns = std::vector<TableColumn>;

enum ItemRole { CellRole = Qt::UserRole, KeyRole };

/// What a model's `data` answers for a row.
QVariant rowData(const TableRow& row, int column, int role);
/// What a model's `headerData` answers.
QVariant columnData(const TableColumns& columns, int section, Qt::Orientation orientation, int role);

} // namespace penstock
