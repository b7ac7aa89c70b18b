#pragma once

#include "models/PagedModel.h"
#include "models/Period.h"
#include "views/window/ConsolePage.h"

namespace penstock {

/// The four filters on jobs: state, type, pipeline and period.
class JobFilterBar : public QWidget {
    Q_OBJECT

public:
    JobFilterBar(Console console, Period initial, Period longest);

    /// With the navigator's project.
    JobSelection selection() const;
    void setState(std::optional<JobState> state);
    void reset();
    /// Reads the pipelines of the navigator's project.
    void open();
    void refresh();

signals:
    void changed();

private:
    Navigator& m_navigator;
    Period m_initial;
    Choice* m_state;
    Choice* m_type;
    Choice* m_pipeline;
    Choice* m_period;
    Request m_pipelines;
};

/// A table over `jobColumns`, whose rows open their job.
Table* makeJobTable(Console console, PagedModel* model);

} // namespace penstock
