#pragma once

#include "views/window/ConsolePage.h"

namespace penstock {

/// A card for each group of settings. Each card keeps itself up to date.
class SettingsPage : public ConsolePage {
public:
    explicit SettingsPage(Console console);

    void open(const QString&) override {}
    void refresh() override {}

private:
    Card* makeGeneral();
    Card* makeEnvironments();

    Request m_environments;
    Request m_remember;
};

} // namespace penstock
