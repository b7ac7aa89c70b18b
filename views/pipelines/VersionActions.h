#pragma once

#include "models/PipelineRows.h"
#include "views/window/ConsolePage.h"

namespace penstock {

/// The buttons for what a version's state allows.
class VersionActions : public QWidget {
public:
    explicit VersionActions(Console console);

    void display(const VersionFacts& facts);

private:
    QPushButton* makeMore();
    /// Ignored while the action before it is still at work.
    void act(std::function<void(const Engine&, const VersionId&)> action);
    void stop(Operation operation);
    void runNow();
    void remove();

    Console m_console;
    VersionFacts m_facts;
    QPushButton* m_activate;
    QPushButton* m_takeOver;
    QPushButton* m_pause;
    QPushButton* m_resume;
    QPushButton* m_deactivate;
    QPushButton* m_cancel;
    QPushButton* m_runNow;
    QAction* m_runWith = nullptr;
    QAction* m_upgrade = nullptr;
    QAction* m_backfill = nullptr;
    QAction* m_cancelBackfill = nullptr;
    QAction* m_delete = nullptr;
    Request m_action;
};

} // namespace penstock
