#include "views/logs/LogLevelEditor.h"

#include "engine/control/LoggingConfiguration.h"
#include "models/Wording.h"
#include "views/theme/Theme.h"
#include "views/widgets/Field.h"
#include "views/widgets/Table.h"

#include <QCompleter>
#include <QKeyEvent>
#include <QMenu>
#include <QPainter>
#include <QStyledItemDelegate>

namespace penstock {
namespace {

/// Paints a cell as the table does, with the arrow of a drop-down list.
class DropDownDelegate : public QStyledItemDelegate {
public:
    explicit DropDownDelegate(Table* table)
        : QStyledItemDelegate(table)
        , m_plain(*table->itemDelegate())
    {
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override
    {
        m_plain.paint(painter, option, index);
        const QRect box = option.rect.adjusted(0, 3, -10, -4);
        painter->save();
        paintIcon(*painter, {box.right() - 17, box.center().y() - 5, 12, 12}, "down", currentTheme().muted);
        if (index.data(CellRole).value<TableCell>().tone == Tone::Plain) {
            painter->setRenderHint(QPainter::Antialiasing);
            painter->setPen(currentTheme().edge);
            painter->drawRoundedRect(QRectF(box).adjusted(0.5, 0.5, -0.5, -0.5), 6, 6);
        }
        painter->restore();
    }

private:
    const QAbstractItemDelegate& m_plain;
};

} // namespace

LogLevelEditor::LogLevelEditor(Backend& backend)
    : Card("Logging configuration")
    , m_table(new Table("loggers", "Loggers", &m_model, {Table::stretch, 88, 76, 26}))
    , m_unmatched((new Label({}, Label::Role::Muted, "unmatchedLoggers"))->wrapping())
    , m_name(named(new QLineEdit, "loggerName", "Logger to add"))
    , m_level(new Choice("loggerLevel", "Level of the logger to add"))
    , m_status((new Label({}, Label::Role::Muted, "levelsStatus"))->wrapping())
    , m_revert(makeButton("Revert", "revertLevels", this, [this] { m_model.setEdits({}); }))
    , m_save(makeButton(
          "Save", "saveLevels", this, [this] { save(); }, ButtonRole::Primary))
    , m_classes(backend)
    , m_levels(backend)
    , m_saving(backend)
{
    setObjectName("logLevelEditor");
    setFocusProxy(m_table);
    m_table->setItemDelegateForColumn(LogLevelsModel::SetTo, new DropDownDelegate(m_table));
    m_table->setAccessibleDescription("Space chooses a logger's level, and Delete removes it.");
    m_table->installEventFilter(this);

    QHBoxLayout* footer = row({m_status, m_revert, m_save});
    footer->setStretch(0, 1);
    body()->addWidget(m_table, 1);
    body()->addWidget(m_unmatched);
    body()->addLayout(makeAddRow());
    body()->addLayout(footer);

    connect(m_table, &Table::clicked, this, [this](const QModelIndex& index) {
        if (index.column() == LogLevelsModel::SetTo)
            offerLevels(index.row());
        else if (index.column() == LogLevelsModel::Remove)
            remove(index.row());
    });
    connect(&m_model, &LogLevelsModel::levelsChanged, this, &LogLevelEditor::showState);
    keepLive(this, backend, [this] { m_levels.repeat(); });
    showState();
}

QLayout* LogLevelEditor::makeAddRow()
{
    auto* completer = new QCompleter(&m_completions, this);
    completer->setFilterMode(Qt::MatchContains);
    completer->setCaseSensitivity(Qt::CaseInsensitive);
    completer->popup()->setObjectName("completions");
    // Unlike the completer's own delegate, this one follows the style sheet.
    completer->popup()->setItemDelegate(new QStyledItemDelegate(completer));
    m_name->setCompleter(completer);
    m_name->setPlaceholderText("Add a logger by name");
    // With the list open, Enter takes the completion and no more.
    connect(m_name, &QLineEdit::returnPressed, this, [this, completer] {
        if (!completer->popup()->isVisible() || !completer->popup()->currentIndex().isValid())
            add();
    });

    std::vector<Choice::Option> levels;
    for (const QString& level : allWords<LogLevel>())
        levels.push_back({level, title(fromWord<LogLevel>(level))});
    m_level->setOptions(levels);
    m_level->choose(word(LogLevel::Info));

    auto* beside = new QWidget;
    beside->setLayout(row({m_level, makeButton("Add", "addLogger", this, [this] { add(); })}));
    m_nameField = new Field(m_name, beside);
    m_nameField->setCheck([this] {
        // A name that ends in a dot is still being typed.
        if (const QString name = m_name->text().trimmed(); !name.isEmpty() && !name.endsWith('.'))
            m_model.checkCanAdd(name);
    });
    return row({m_nameField});
}

void LogLevelEditor::setVersion(const VersionId& version)
{
    if (version == m_version)
        return;
    if (!m_model.edits().empty())
        m_unsaved[m_version] = m_model.edits();
    m_version = version;
    m_name->clear();
    m_model.setEdits({});
    m_model.setClasses({});
    m_levels.cancel();
    setEnabled(false);
    load();
}

void LogLevelEditor::load()
{
    const auto readLevels = [version = m_version](const Engine& engine) {
        return LoggingConfiguration(engine).levels(version);
    };
    const auto readAll = [version = m_version, readLevels](const Engine& engine) {
        return std::pair(LoggingConfiguration(engine).classes(version), readLevels(engine));
    };
    const auto showAll = [this, readLevels](const std::pair<QStringList, LogLevels>& found) {
        m_completions.setStringList(found.first);
        m_model.setSaved(found.second);
        m_model.setEdits(std::exchange(m_unsaved[m_version], {}));
        m_model.setClasses(found.first);
        setEnabled(true);
        m_levels.run(readLevels, std::bind_front(&LogLevelsModel::setSaved, &m_model));
    };
    m_classes.run(readAll, showAll, [this](const QString& problem) { m_status->setText(problem); });
}

bool LogLevelEditor::eventFilter(QObject*, QEvent* event)
{
    const int row = m_table->currentIndex().row();
    if (event->type() != QEvent::KeyPress || row < 0)
        return false;
    const int key = static_cast<QKeyEvent*>(event)->key();
    if (key == Qt::Key_Space || key == Qt::Key_Return || key == Qt::Key_Enter)
        offerLevels(row);
    else if (key == Qt::Key_Delete)
        remove(row);
    else
        return false;
    return true;
}

void LogLevelEditor::offerLevels(int row)
{
    const LoggerStatus& logger = m_model.loggers().at(row);
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    const auto offer = [&](std::optional<LogLevel> level) {
        QAction* action = menu->addAction(level ? title(*level) : "Inherit", this,
                                          [this, name = logger.name, level] { m_model.setLevel(name, level); });
        if (level == logger.set)
            menu->setActiveAction(action);
    };
    if (!logger.name.isEmpty())
        offer(std::nullopt);
    for (const QString& level : allWords<LogLevel>())
        offer(fromWord<LogLevel>(level));
    const QRect cell = m_table->visualRect(m_model.index(row, LogLevelsModel::SetTo));
    menu->popup(m_table->viewport()->mapToGlobal(cell.bottomLeft()));
}

void LogLevelEditor::remove(int row)
{
    if (const QString name = m_model.loggers().at(row).name; !name.isEmpty())
        m_model.setLevel(name, std::nullopt);
}

void LogLevelEditor::add()
{
    const QString name = m_name->text().trimmed();
    try {
        m_model.checkCanAdd(name);
    } catch (const Error& error) {
        return m_nameField->setProblem(error.message());
    }
    m_name->clear();
    m_model.setLevel(name, fromWord<LogLevel>(m_level->key()));
    m_table->selectKey(name);
}

void LogLevelEditor::save()
{
    const auto store = [version = m_version, edits = m_model.edits()](const Engine& engine) {
        LoggingConfiguration(engine).set(version, edits);
    };
    m_saving.run(store, [this] { m_levels.repeat(); });
}

void LogLevelEditor::showState()
{
    constexpr qsizetype mostNamed = 3;
    QStringList unmatched;
    for (const LoggerStatus& logger : m_model.loggers()) {
        if (!logger.matchesClass)
            unmatched << "⚠ " + unmatchedLoggerText(logger);
    }
    m_unmatched->setText(unmatched.mid(0, mostNamed).join('\n'));
    m_unmatched->setHidden(unmatched.isEmpty());

    const qint64 edits = std::ssize(m_model.edits());
    m_status->setText(edits > 0 ? counted(edits, "change") + " to save." : "Changes reach running jobs at once.");
    m_revert->setEnabled(edits > 0);
    m_save->setEnabled(edits > 0);
    m_nameField->check();
}

} // namespace penstock
