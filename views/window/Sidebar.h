#pragma once

#include "views/window/ConsolePage.h"

namespace penstock {

/// Back and forward, the project chooser, the pages, and a line on the engine.
class Sidebar : public QFrame {
public:
    explicit Sidebar(Console console);

    void setStatus(const QString& status);

private:
    QPushButton* makeArrow(const QString& name, const QString& icon, QKeySequence::StandardKey key,
                           void (Navigator::*move)());
    void showPlace();

    Navigator& m_navigator;
    QPushButton* m_back;
    QPushButton* m_forward;
    Choice* m_project;
    std::map<QString, QPushButton*> m_sections;
    Label* m_status;
    Request m_projects;
};

} // namespace penstock
