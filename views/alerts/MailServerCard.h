#pragma once

#include "engine/core/Alert.h"
#include "views/window/ConsolePage.h"

namespace penstock {

/// Shows, changes and removes the server that alerts are mailed through.
class MailServerCard : public Card {
public:
    explicit MailServerCard(Console console);

private:
    void display(const std::optional<MailServer>& server);

    MailServer m_server;
    Label* m_summary;
    QPushButton* m_remove;
    QPushButton* m_change;
    Request m_request;
};

void askForMailServer(Console console, QWidget* parent, const MailServer& current);

} // namespace penstock
