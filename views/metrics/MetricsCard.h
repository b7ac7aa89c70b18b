#pragma once

#include "engine/control/MetricHistory.h"
#include "views/window/ConsolePage.h"

namespace penstock {

class BarChart;

/// Charts one metric, which the user chooses, over a version's last jobs.
class MetricsCard : public Card {
    Q_OBJECT

public:
    explicit MetricsCard(Console console);

    /// The chosen metric stays, if that version's jobs have it too.
    void setVersion(const VersionId& version);

private:
    void load();
    void display(const VersionMetrics& history);

    Console m_console;
    VersionId m_version;
    Choice* m_metric;
    BarChart* m_chart;
    Label* m_noJobs;
    Request m_history;
};

} // namespace penstock
