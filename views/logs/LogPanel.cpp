#include "views/logs/LogPanel.h"

#include "engine/control/JobLogs.h"
#include "engine/control/LoggingConfiguration.h"
#include "views/logs/LogView.h"
#include "views/theme/Theme.h"

#include <QCheckBox>
#include <QFileDialog>
#include <QPlainTextEdit>
#include <QShortcut>

namespace penstock {

LogPanel::LogPanel(Backend& backend)
    : m_model(backend)
    , m_view(new LogView(m_model))
    , m_message(named(new QPlainTextEdit, "logMessage", "The whole message"))
    , m_search(named(new QLineEdit, "logSearch", "Search the log"))
    , m_level(new Choice(
          "logLevel", "Level",
          {{"debug", "All levels"}, {"info", "Info and above"}, {"warn", "Warn and above"}, {"error", "Errors"}}))
    , m_logger(new Choice("logLogger", "Logger or step"))
    , m_follow(named(new QCheckBox("Follow"), "logFollow", "Follow"))
    , m_save(makeButton("Save…", "logSave", this, [this] { askWhereToSave(); }))
    , m_belowLevel(new Label({}, Label::Role::Muted, "logBelowLevel"))
    , m_editLevels(makeButton(
          "Edit levels", "editLevels", this, [this] { emit editLevelsRequested(m_job.version); }, ButtonRole::Link))
    , m_notice((new Label({}, Label::Role::Body, "logNotice"))->wrapping())
    , m_count(new Label({}, Label::Role::Muted, "logCount"))
    , m_classes(backend)
    , m_firstError(backend)
    , m_saving(backend)
{
    setObjectName("logPanel");
    m_search->setPlaceholderText("Search the log");
    m_search->setClearButtonEnabled(true);
    m_follow->setChecked(true);
    m_notice->hide();
    m_message->setReadOnly(true);
    m_message->setFont(fixedFont());
    m_message->hide();
    offerLoggers({});
    m_poll.setInterval(100);

    QPushButton* firstError = makeButton("First error", "logFirstError", this, [this] { goToFirstError(); });
    QHBoxLayout* controls = row({m_search, m_level, m_logger, firstError, m_save, m_follow});
    controls->setStretch(0, 1);
    QVBoxLayout* layout = column(this, itemGap);
    layout->addLayout(controls);
    layout->addWidget(m_notice);
    layout->addWidget(m_view, 1);
    layout->addWidget(m_message);
    layout->addLayout(row({m_belowLevel, m_editLevels, nullptr, m_count}, 4));
    connectControls();
}

void LogPanel::connectControls()
{
    connect(m_search, &QLineEdit::textChanged, this, &LogPanel::applyFilter);
    connect(m_search, &QLineEdit::returnPressed, m_view, qOverload<>(&QWidget::setFocus));
    connect(m_level, &QComboBox::currentIndexChanged, this, &LogPanel::applyFilter);
    connect(m_logger, &QComboBox::currentIndexChanged, this, &LogPanel::applyFilter);
    connect(m_follow, &QCheckBox::toggled, m_view, &LogView::setFollowing);
    connect(m_view, &LogView::followingChanged, m_follow, &QCheckBox::setChecked);
    connect(&m_model, &LogModel::countingProgressed, this, &LogPanel::showCount);
    connect(m_view, &LogView::currentChanged, this, &LogPanel::showMessage);
    connect(m_view, &LogView::followingChanged, this, &LogPanel::showMessage);
    connect(&m_model, &LogModel::dataChanged, this, &LogPanel::showMessage);
    connect(&m_model, &LogModel::failed, this, &LogPanel::tell);
    connect(&m_poll, &QTimer::timeout, &m_model, &LogModel::refresh);
    connect(new QShortcut(QKeySequence::Find, this), &QShortcut::activated, this, [this] {
        m_search->setFocus();
        m_search->selectAll();
    });
}

void LogPanel::setJob(const JobDetails& job)
{
    const bool isAnother = job.id != m_job.id;
    m_job = job;
    m_belowLevel->setText(linesBelowLevelText(job.linesBelowLevel));
    m_belowLevel->setHidden(job.linesBelowLevel == 0);
    pollWhileRunning();
    if (!isAnother)
        return m_model.refresh();

    m_model.show(job.id, {});
    m_view->setFollowing(true);
    m_search->clear();
    m_level->setCurrentIndex(0);
    offerLoggers({});
    m_firstError.cancel();
    tell({});
    m_classes.run(
        [version = job.version](const Engine& engine) { return LoggingConfiguration(engine).classes(version); },
        std::bind_front(&LogPanel::offerLoggers, this));
}

void LogPanel::showEvent(QShowEvent*)
{
    pollWhileRunning();
}

void LogPanel::hideEvent(QHideEvent*)
{
    m_poll.stop();
}

void LogPanel::pollWhileRunning()
{
    if (!isVisible() || m_job.state != JobState::Running)
        m_poll.stop();
    else if (!m_poll.isActive())
        m_poll.start();
}

void LogPanel::offerLoggers(const QStringList& classes)
{
    std::vector<Choice::Option> options{{{}, "All loggers"}};
    for (const QString& name : classes)
        options.push_back({name, name});
    m_logger->setOptions(options);
}

LogFilter LogPanel::chosenFilter() const
{
    return {fromWord<LogLevel>(m_level->key()), m_logger->key(), m_search->text()};
}

void LogPanel::applyFilter()
{
    if (const auto line = m_model.line(m_view->currentRow()))
        m_place = line->position;
    if (m_view->isFollowing())
        m_place.reset();
    tell({});
    m_model.show(m_job.id, chosenFilter());
    if (m_place)
        m_model.locate(*m_place);
}

void LogPanel::showCount()
{
    const bool isFiltered = m_model.filter() != LogFilter();
    const QString count = counted(m_model.rowCount(), isFiltered ? "matching line" : "line");
    m_count->setText(m_model.isComplete() ? count : count + " so far…");
    if (!m_model.isComplete())
        m_view->setEmptyText({});
    else if (isFiltered)
        m_view->setEmptyText("No line matches.");
    else
        m_view->setEmptyText(isFinished(m_job.state) ? "The log is empty." : "No lines yet.");
}

void LogPanel::showMessage()
{
    const auto message = m_view->messageThatIsCut();
    m_message->setVisible(message.has_value());
    if (!message)
        return;
    if (*message != m_message->toPlainText())
        m_message->setPlainText(*message);
    constexpr int frame = 22;
    const QRect room(0, 0, width() - frame, 0);
    const int needed =
        QFontMetrics(fixedFont()).boundingRect(room, Qt::TextWordWrap | Qt::TextWrapAnywhere, *message).height();
    m_message->setFixedHeight(std::min(needed + frame, height() / 3));
}

void LogPanel::goToFirstError()
{
    const auto find = [job = m_job.id](const Engine& engine, std::stop_token stop) {
        return JobLogs(engine).open(job).firstError(std::move(stop));
    };
    const auto go = [this](std::optional<qint64> position) {
        if (!position)
            return tell("The log has no error.");
        // Either of these could hide it; a level cannot.
        m_search->clear();
        m_logger->setCurrentIndex(0);
        m_model.locate(*position);
        m_view->setFocus();
    };
    m_firstError.run(find, go, std::bind_front(&LogPanel::tell, this));
}

void LogPanel::askWhereToSave()
{
    if (m_saving.isBusy()) {
        m_saving.cancel();
        m_save->setText("Save…");
        return tell({});
    }
    auto* dialog = new QFileDialog(this, chosenFilter() == LogFilter() ? "Save the log" : "Save the matching lines");
    dialog->setObjectName("logSaveDialog");
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    dialog->selectFile(phrase("job-{}.log", m_job.id.brief()));
    connect(dialog, &QFileDialog::fileSelected, this, &LogPanel::save);
    dialog->open();
}

void LogPanel::save(const QString& path)
{
    const auto write = [job = m_job.id, filter = chosenFilter(), path](const Engine& engine, std::stop_token stop) {
        const qint64 lines = JobLogs(engine).open(job).save(path, filter, std::move(stop));
        return phrase("Saved {} to {}.", counted(lines, "line"), path);
    };
    const auto end = [this](const QString& outcome) {
        m_save->setText("Save…");
        tell(outcome);
    };
    m_save->setText("Stop saving");
    tell(phrase("Saving to {}…", path));
    m_saving.run(write, end, end);
}

void LogPanel::tell(const QString& notice)
{
    m_notice->setText(notice);
    m_notice->setHidden(notice.isEmpty());
}

} // namespace penstock
