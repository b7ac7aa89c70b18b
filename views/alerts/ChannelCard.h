#pragma once

#include "engine/core/Alert.h"
#include "views/forms/FormDialog.h"

class QPlainTextEdit;

namespace penstock {

/// Edits and tests one channel at a time. What is typed and not saved stays, through refreshes and changes of channel.
class ChannelCard : public Card {
public:
    explicit ChannelCard(Console console);

private:
    /// A channel as the form shows it.
    struct Texts {
        QString addresses;
        QString webhook;
        QString pipelines;

        bool operator==(const Texts&) const = default;
    };
    struct Stored {
        AlertChannel channel;
        QStringList unmatchedPatterns;
    };

    static Texts textsOf(const AlertChannel& channel);
    void addFields();
    void display(const std::vector<Stored>& channels);
    void showChosen();
    void noteEdit();
    void showStatus();
    const Stored& chosen() const;
    /// Nothing while a field has a problem.
    std::optional<AlertChannel> typedChannel();
    void save();
    void askForNew();
    void askToDelete();

    Console m_console;
    std::vector<Stored> m_channels;
    std::map<QString, Texts> m_drafts; ///< By channel ID, where they differ from what is stored.
    bool m_hasMailServer = true;
    bool m_isFilling = false;
    Choice* m_choice;
    Form* m_form;
    QPlainTextEdit* m_addresses;
    QLineEdit* m_webhook = nullptr;
    QLineEdit* m_pipelines = nullptr;
    Label* m_status;
    QPushButton* m_delete;
    QPushButton* m_revert;
    QPushButton* m_save;
    Request m_list;
    Request m_saving;
};

} // namespace penstock
