#pragma once

#include "models/RowsModel.h"
#include "views/window/ConsolePage.h"

namespace penstock {

/// Lists, adds, replaces and deletes the workspace's secrets. It never shows a value.
class SecretsCard : public Card {
    Q_OBJECT

public:
    explicit SecretsCard(Console console);

private:
    /// For a new secret where `existing` is empty.
    void askForValue(const QString& existing);
    void askToDelete();

    Console m_console;
    RowsModel* m_model;
    Table* m_table;
    Request m_list;
};

} // namespace penstock
