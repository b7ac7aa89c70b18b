#pragma once

#include "models/PipelineRows.h"
#include "models/RowsModel.h"
#include "views/window/ConsolePage.h"

namespace penstock {

class LogLevelEditor;
class MetricsCard;
class VersionActions;

/// One version: the actions that its state allows, its schedule and configuration, and the metrics of its last jobs.
class VersionPanel : public QWidget {
public:
    explicit VersionPanel(Console console);

    void display(const VersionFacts& facts);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    Console m_console;
    QBoxLayout* m_heading;
    Label* m_title;
    Badge* m_state;
    VersionActions* m_actions;
    RowsModel* m_configuration;
    LogLevelEditor* m_logLevels;
    MetricsCard* m_metrics;
    RowsModel* m_skipped;
    Card* m_skippedCard;
};

} // namespace penstock
