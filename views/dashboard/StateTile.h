#pragma once

#include "engine/control/Dashboard.h"

#include <QAbstractButton>

namespace penstock {

/// The number of jobs in one state, with a word on them. Checked while the dashboard is filtered by that state.
class StateTile : public QAbstractButton {
public:
    explicit StateTile(JobState state);

    JobState state() const { return m_state; }
    void setStatistics(const JobStatistics& statistics, Time now);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    JobState m_state;
    QString m_note;
};

} // namespace penstock
