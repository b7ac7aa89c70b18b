#pragma once

#include "engine/core/Alert.h"
#include "models/PagedModel.h"
#include "views/window/ConsolePage.h"

namespace penstock {

/// Shows an alert with its delivery to each recipient, and keeps that up to date.
void showAlert(Console console, QWidget* parent, const AlertId& id);

/// Sends a test to a channel, saved or not, and shows the result for each recipient.
void sendTest(Console console, QWidget* parent, const AlertChannel& channel);

/// A list of the alerts in scope, which keeps itself up to date and opens the one that is clicked.
Table* makeAlertTable(Console console, bool detailed);

/// Says how the alert of a failed job was delivered, and opens it.
class JobAlertButton : public QPushButton {
public:
    explicit JobAlertButton(Console console);

    void setJob(const JobId& job);

private:
    JobId m_job;
    AlertId m_alert;
    Request m_request;
};

} // namespace penstock
