#include "models/Cell.h"

#include "models/Wording.h"

namespace penstock {

StateLook lookOf(StepState state)
{
    static constexpr std::array tones{Tone::Warning, Tone::Info, Tone::Good, Tone::Danger, Tone::Muted, Tone::Muted};
    static_assert(tones.size() == Words<StepState>::all.size());
    return {title(state), word(state), tones.at(static_cast<size_t>(state))};
}

StateLook lookOf(JobState state)
{
    return lookOf(fromWord<StepState>(word(state)));
}

StateLook lookOf(VersionState state)
{
    static constexpr std::array tones{Tone::Muted, Tone::Warning, Tone::Info, Tone::Muted};
    static_assert(tones.size() == Words<VersionState>::all.size());
    return {title(state), word(state), tones.at(static_cast<size_t>(state))};
}

TableCell stateCell(const StateLook& look)
{
    return {.text = look.word, .state = look};
}

TableCell timeCell(std::optional<Time> time, Time now)
{
    return time ? TableCell{timeText(*time, now), exactTimeText(*time)} : TableCell{};
}

QVariant rowData(const TableRow& row, int column, int role)
{
    if (role == KeyRole)
        return row.key;
    if (column >= std::ssize(row.cells))
        return {};
    const TableCell& cell = row.cells[column];
    switch (role) {
    case Qt::DisplayRole:
        return cell.text;
    case Qt::ToolTipRole:
        return cell.toolTip;
    case CellRole:
        return QVariant::fromValue(cell);
    default:
        return {};
    }
}

QVariant columnData(const TableColumns& columns, int section, Qt::Orientation orientation, int role)
{
    if (orientation != Qt::Horizontal || section < 0 || section >= std::ssize(columns))
        return {};
    if (role == Qt::TextAlignmentRole)
        return (Qt::AlignVCenter | (columns[section].numeric ? Qt::AlignRight : Qt::AlignLeft)).toInt();
    return role == Qt::DisplayRole ? columns[section].title : QVariant();
}

} // namespace penstock
