#include "models/logs/LogLevelsModel.h"

#include "models/Wording.h"

namespace penstock {
namespace {

TableRow loggerRow(const LoggerStatus& logger)
{
    constexpr QChar emSpace(0x2003);
    const bool isRoot = logger.name.isEmpty();
    TableCell name{.text = QString(logger.depth, emSpace) + (isRoot ? "Root" : logger.label),
                   .toolTip = isRoot ? "Every logger that has no level above it" : logger.name,
                   .strong = logger.set.has_value()};
    if (!logger.matchesClass) {
        name.text += " ⚠";
        name.toolTip = unmatchedLoggerText(logger);
        name.tone = Tone::Warning;
    }
    const TableCell set =
        logger.set ? TableCell{title(*logger.set)} : TableCell{.text = "Inherit", .tone = Tone::Muted};
    const TableCell remove = logger.set && !isRoot ? TableCell{"✕", "Remove this level"} : TableCell();
    // No logger is called ".", and an empty key would mean no row.
    return {isRoot ? "." : logger.name, {name, set, {title(logger.inEffect)}, remove}};
}

} // namespace

LogLevelsModel::LogLevelsModel()
    : RowsModel({{"Logger"}, {"Set to"}, {"In effect"}, {""}}, nullptr)
{
}

void LogLevelsModel::setClasses(const QStringList& classes)
{
    m_classes = classes;
    rebuild();
}

void LogLevelsModel::setSaved(const LogLevels& saved)
{
    m_saved = saved;
    rebuild();
}

void LogLevelsModel::setLevel(const QString& logger, std::optional<LogLevel> level)
{
    m_edits[logger] = level;
    rebuild();
}

void LogLevelsModel::setEdits(const LevelChanges& edits)
{
    m_edits = edits;
    rebuild();
}

void LogLevelsModel::checkCanAdd(const QString& logger) const
{
    checkLoggerName(logger);
    if (withChanges(m_saved, m_edits).loggers.contains(logger))
        throw Refused("This logger already exists. Change its level in the list.");
}

void LogLevelsModel::rebuild()
{
    std::erase_if(m_edits, [this](const auto& edit) { return withChanges(m_saved, {edit}) == m_saved; });
    // Without the classes, every logger would seem to match none.
    m_loggers =
        m_classes.isEmpty() ? std::vector<LoggerStatus>() : loggerTree(withChanges(m_saved, m_edits), m_classes);
    std::vector<TableRow> rows;
    std::ranges::transform(m_loggers, std::back_inserter(rows), loggerRow);
    setRows(rows);
    emit levelsChanged();
}

} // namespace penstock
