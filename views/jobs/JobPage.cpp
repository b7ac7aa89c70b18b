#include "views/jobs/JobPage.h"

#include "engine/control/Jobs.h"
#include "engine/control/Versions.h"
#include "models/JobRows.h"
#include "models/metrics/MetricRows.h"
#include "views/alerts/AlertDialog.h"
#include "views/forms/FormDialog.h"
#include "views/logs/LogPanel.h"
#include "views/widgets/Layouts.h"

#include <QApplication>
#include <QClipboard>
#include <QTabWidget>

namespace penstock {

JobPage::JobPage(Console console)
    : ConsolePage(console)
    , m_content(new QWidget)
    , m_missing(new Banner("missing"))
    , m_pipelineLink(makeButton(
          {}, "openVersion", this, [this] { m_console.navigator.open(placeOf(m_job.version)); }, ButtonRole::Link))
    , m_historyLink(makeButton(
          "Jobs", "openHistory", this, [this] { m_console.navigator.open(jobsOf(m_job.version)); }, ButtonRole::Link))
    , m_title(new Label({}, Label::Role::Title, "jobTitle"))
    , m_state(new Badge("jobState"))
    , m_summary(new Label({}, Label::Role::Muted, "jobSummary"))
    , m_delete(makeButton("Delete", "deleteJob", this, [this] { remove(); }))
    , m_viewOutput(makeButton("View output", "viewOutput", this,
                              [this] { m_console.navigator.open(placeOf(m_job.catalogs.output)); }))
    , m_cancel(makeButton(
          "Cancel job", "cancelJob", this, [this] { cancel(); }, ButtonRole::Danger))
    , m_runAgain(makeButton(
          "Run again", "runAgain", this, [this] { runAgain(); }, ButtonRole::Primary))
    , m_retryLatest(makeButton("Retry with the latest", "retryLatest", this, [this] { retry(true); }))
    , m_retry(makeButton(
          {}, "retry", this, [this] { retry(false); }, ButtonRole::Primary))
    , m_error(new Banner("error"))
    , m_alert(new JobAlertButton(console))
    , m_steps(new RowsModel(stepColumns(), this))
    , m_stepTable(new Table("steps", "Steps", m_steps, {124, Table::stretch, 90, 104, 96, 80, 180}))
    , m_tabs(named(new QTabWidget, "jobTabs", "Details"))
    , m_log(new LogPanel(console.backend))
    , m_counters(new RowsModel(metricColumns(), this))
    , m_data(new RowsModel(jobDataColumns(), this))
    , m_details(console.backend)
    , m_action(console.backend)
{
    m_error->addAction(m_alert);
    m_error->addAction(
        makeButton("Copy", "copyError", this, [this] { QApplication::clipboard()->setText(m_job.error->message); }));
    m_stepTable->setEmptyText("No step has started.");
    m_title->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Preferred);
    fitToRows(m_stepTable, 1, 5);
    m_runAgain->setToolTip("Runs the same version with the same parameters, on the newest data");
    m_retry->setToolTip("Goes on from where it stopped, with the same version, inputs and finished steps");
    m_retryLatest->setToolTip("Runs from the start for the same scheduled time, on the current version and inputs");
    addTabs();

    m_tabs->setMinimumHeight(260);
    m_tabs->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Ignored);
    auto* body = new QWidget;
    QVBoxLayout* cards = column(body);
    cards->addWidget(m_error);
    cards->addWidget(new Card("Steps", m_stepTable));
    cards->addWidget(new Card({}, m_tabs), 1);
    QVBoxLayout* content = column(m_content);
    content->addLayout(makeTrail());
    content->addLayout(row(
        {m_title, m_state, m_summary, nullptr, m_delete, m_viewOutput, m_cancel, m_runAgain, m_retryLatest, m_retry}));
    content->addWidget(scrolling(body), 1);
    QVBoxLayout* layout = column(this);
    layout->addWidget(m_missing);
    layout->addWidget(m_content, 1);
    layout->addStretch();
}

QLayout* JobPage::makeTrail()
{
    QPushButton* pipelines = makeButton(
        "Pipelines", "openPipelines", this, [this] { m_console.navigator.open(placeOf(m_job.pipeline)); },
        ButtonRole::Link);
    const auto slash = [] { return new Label("/", Label::Role::Muted); };
    return row({pipelines, slash(), m_pipelineLink, slash(), m_historyLink, nullptr}, 3);
}

void JobPage::addTabs()
{
    m_tabs->addTab(m_log, "Log");
    connect(m_log, &LogPanel::editLevelsRequested, this,
            [this](const VersionId& version) { m_console.navigator.open(placeOf(version)); });
    auto* counters = new Table("counters", "Counters and metrics", m_counters,
                               {Table::stretch, Table::stretch, 320, Table::stretch});
    counters->setEmptyText("The job has not started.");
    m_tabs->addTab(counters, "Counters and metrics");
    m_tabs->addTab(m_console.linked(new Table("data", "Data", m_data, {180, 260, Table::stretch})), "Data");
}

void JobPage::open(const QString& id)
{
    if (id != m_job.id.text()) {
        m_content->hide();
        m_steps->setRows({});
    }
    m_missing->tell({});
    m_details.run([id](const Engine& engine) { return Jobs(engine).find({}, id); },
                  [this](const JobDetails& job) { display(job); },
                  [this](const QString& message) {
                      m_content->hide();
                      m_missing->tell(message);
                  });
}

void JobPage::refresh()
{
    m_details.repeat();
}

void JobPage::display(const JobDetails& job)
{
    const bool errorIsNew = job.error && (job.id != m_job.id || !m_job.error);
    m_job = job;
    const Time now = m_console.backend.now();
    const QString pipeline = fontMetrics().elidedText(job.pipelineName, Qt::ElideRight, 400);
    m_pipelineLink->setText(withoutMnemonic(phrase("{} v{}", pipeline, job.versionNumber)));
    m_title->setText("Job " + job.id.brief());
    m_title->setToolTip(jobUrl(job.id));
    m_state->setLook(lookOf(job.state));

    const Time start = job.started.value_or(job.created);
    QStringList summary{timeText(start, now)};
    if (const auto duration = elapsed(job.started, job.ended, now))
        summary << durationText(*duration);
    summary << triggerText(job, now);
    if (job.attempts > 1)
        summary << phrase("attempt {}", job.attempts);
    if (job.state == JobState::Completed)
        summary << counted(job.rowsPublished, "row") + " published";
    else if (job.state == JobState::Canceled)
        summary << "nothing was published";
    else if (job.state == JobState::Submitted)
        summary << job.activity;
    summary.removeAll(QString());
    m_summary->setText(summary.join(" · "));
    m_summary->setToolTip(plainToolTip(exactTimeText(start) + '\n' + m_summary->text()));

    displayActions();
    displayError();

    m_steps->setRows(stepRows(job, now));
    m_log->setJob(job);
    m_counters->setRows(metricRows(job));
    m_data->setRows(jobDataRows(job));
    m_content->show();
    if (errorIsNew)
        m_stepTable->selectKey(job.error->step);
}

void JobPage::displayActions()
{
    const bool finished = isFinished(m_job.state);
    const bool completed = m_job.state == JobState::Completed;
    m_cancel->setHidden(finished);
    m_cancel->setEnabled(!m_job.cancelRequested);
    m_delete->setVisible(finished);
    m_viewOutput->setVisible(m_job.outputVersion.has_value());
    m_runAgain->setVisible(completed);
    const QString step = fontMetrics().elidedText(m_job.error.value_or(JobError()).step, Qt::ElideRight, 120);
    m_retry->setText(step.isEmpty() ? "Retry" : "Retry from " + withoutMnemonic(step));
    for (QPushButton* button : {m_retry, m_retryLatest})
        button->setVisible(finished && !completed);
}

void JobPage::displayError()
{
    if (!m_job.error || m_job.state != JobState::Failed)
        return m_error->tell({});
    m_alert->setJob(m_job.id);
    // The log has all of a long message, and so does Copy.
    constexpr qsizetype mostLines = 4;
    constexpr qsizetype longestLine = 300;
    QStringList lines = m_job.error->message.split('\n', Qt::SkipEmptyParts);
    for (QString& line : lines) {
        if (line.size() > longestLine)
            line = line.first(longestLine) + "…";
    }
    const QString culprit = m_job.error->step.isEmpty() ? "The job" : m_job.error->step;
    const QString headline = phrase("{} failed: {}", culprit, lines.value(0));
    QStringList detail = lines.mid(std::max<qsizetype>(1, lines.size() - mostLines));
    if (detail.size() + 1 < lines.size())
        detail.first().prepend("… ");
    detail << phrase("Nothing was published to {}.", m_job.catalogs.output.resource());
    m_error->tell(headline, detail.join('\n'));
}

void JobPage::cancel()
{
    m_action.run([id = m_job.id](const Engine& engine) { Jobs(engine).cancel(id); }, [] {});
}

void JobPage::runAgain()
{
    if (m_action.isBusy())
        return;
    m_action.run(
        [job = m_job](const Engine& engine) {
            JobOverrides overrides{job.runtimeConfig};
            if (job.catalogs != Versions(engine).get(job.version).catalogs)
                overrides.catalogs = job.catalogs;
            return Versions(engine).trigger(job.version, overrides);
        },
        [this](const JobId& id) { m_console.navigator.open(placeOf(id)); });
}

void JobPage::retry(bool latest)
{
    if (m_action.isBusy())
        return;
    m_action.run([id = m_job.id, latest](const Engine& engine) { return Jobs(engine).retry(id, {.latest = latest}); },
                 [this](const JobId& id) { m_console.navigator.open(placeOf(id)); });
}

void JobPage::remove()
{
    confirmDelete(
        m_console, this, "job " + m_job.id.brief(),
        "Its steps, counters and log will be lost. The data that it published stays.",
        [id = m_job.id](const Engine& engine) { Jobs(engine).remove(id); },
        [this] { m_console.navigator.open(jobsOf(m_job.version)); });
}

} // namespace penstock
