#pragma once

#include "models/PipelineRows.h"
#include "models/RowsModel.h"
#include "views/window/ConsolePage.h"

namespace penstock {

class LogLevelEditor;
class MetricsCard;
class MenuButton;

/// One version: the actions that its state allows, its configuration, and the metrics of its last jobs.
class VersionPanel : public QWidget {
public:
    explicit VersionPanel(Console console);

    void display(const VersionFacts& facts);

private:
    QLayout* makeActions();
    void operate(Operation operation);
    void runNow();
    void remove();

    Console m_console;
    VersionFacts m_facts;
    Label* m_title;
    Badge* m_state;
    std::map<Operation, QPushButton*> m_operations;
    MenuButton* m_more;
    QAction* m_runWith;
    QAction* m_delete;
    RowsModel* m_configuration;
    LogLevelEditor* m_logLevels;
    MetricsCard* m_metrics;
    Request m_action;
};

} // namespace penstock
