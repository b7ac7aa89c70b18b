#pragma once

#include "engine/core/Retention.h"
#include "models/RowsModel.h"
#include "views/window/ConsolePage.h"

namespace penstock {

/// How long jobs, logs and catalog versions are kept.
class RetentionCard : public Card {
public:
    explicit RetentionCard(Console console);

private:
    void display(const Retention& retention);
    void change();
    void cleanUp();

    Console m_console;
    Retention m_retention;
    RowsModel* m_periods;
    QPushButton* m_change;
    Label* m_outcome;
    Request m_reading;
};

/// Copies the workspace, and checks it or a copy.
class BackupCard : public Card {
public:
    explicit BackupCard(Console console);

private:
    void backUp();
    void check();

    Console m_console;
    QString m_lastCopy;
    Label* m_outcome;
    Banner* m_problems;
};

} // namespace penstock
