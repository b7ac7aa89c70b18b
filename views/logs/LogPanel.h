#pragma once

#include "engine/core/Job.h"
#include "models/logs/LogModel.h"
#include "views/widgets/Basics.h"

class QCheckBox;
class QPlainTextEdit;

namespace penstock {

class LogView;

/// A job's log, with the controls to search, filter, follow and save it.
class LogPanel : public QWidget {
    Q_OBJECT

public:
    explicit LogPanel(Backend& backend);

    /// Call it again as the job changes. Another job starts at its end, with no filter.
    void setJob(const JobDetails& job);

signals:
    void editLevelsRequested(const penstock::VersionId& version);

protected:
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    void connectControls();
    void offerLoggers(const QStringList& classes);
    LogFilter chosenFilter() const;
    void applyFilter();
    void showCount();
    void showMessage();
    void goToFirstError();
    void askWhereToSave();
    void save(const QString& path);
    void tell(const QString& notice);
    void pollWhileRunning();

    JobDetails m_job;
    /// The line that was selected last, to come back to under another filter.
    std::optional<qint64> m_place;
    LogModel m_model;
    LogView* m_view;
    QPlainTextEdit* m_message;
    QLineEdit* m_search;
    Choice* m_level;
    Choice* m_logger;
    QCheckBox* m_follow;
    QPushButton* m_save;
    Label* m_belowLevel;
    QPushButton* m_editLevels;
    Label* m_notice;
    Label* m_count;
    QTimer m_poll;
    Request m_classes, m_firstError, m_saving;
};

} // namespace penstock
