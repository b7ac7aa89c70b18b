#pragma once

#include "models/RowsModel.h"
#include "views/window/ConsolePage.h"

namespace penstock {

/// Who is told of what: the channels, the rules and mutes, and each alert with its delivery.
class AlertsPage : public ConsolePage {
public:
    explicit AlertsPage(Console console);

    void open(const QString& id) override;
    void refresh() override;

private:
    Card* makeRules();
    Card* makeMutes();

    RowsModel* m_rules;
    RowsModel* m_mutes;
    Card* m_muteCard;
    Request m_rows;
    Request m_action;
};

} // namespace penstock
