#pragma once

#include "engine/core/Job.h"
#include "models/RowsModel.h"
#include "views/window/ConsolePage.h"

class QTabWidget;

namespace penstock {

class JobAlertButton;
class LogPanel;

/// One job: its error first, then its steps, and tabs for the rest.
class JobPage : public ConsolePage {
public:
    explicit JobPage(Console console);

    void open(const QString& id) override;
    void refresh() override;

private:
    QLayout* makeTrail();
    void addTabs();
    void display(const JobDetails& job);
    void displayActions();
    void displayError();
    void cancel();
    void runAgain();
    void retry(bool latest);
    void remove();

    JobDetails m_job;
    QWidget* m_content;
    Banner* m_missing;
    QPushButton* m_pipelineLink;
    QPushButton* m_historyLink;
    Label* m_title;
    Badge* m_state;
    Label* m_summary;
    QPushButton* m_delete;
    QPushButton* m_viewOutput;
    QPushButton* m_cancel;
    QPushButton* m_runAgain;
    QPushButton* m_retryLatest;
    QPushButton* m_retry;
    Banner* m_error;
    JobAlertButton* m_alert;
    RowsModel* m_steps;
    Table* m_stepTable;
    QTabWidget* m_tabs;
    LogPanel* m_log;
    RowsModel* m_counters;
    RowsModel* m_data;
    Request m_details;
    Request m_action;
};

} // namespace penstock
