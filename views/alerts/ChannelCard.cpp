#include "views/alerts/ChannelCard.h"

#include "engine/alerts/ChannelKind.h"
#include "engine/control/AlertChannels.h"
#include "engine/core/Names.h"
#include "views/alerts/AlertDialog.h"

#include <QPlainTextEdit>
#include <QScopedValueRollback>

namespace penstock {

ChannelCard::ChannelCard(Console console)
    : Card("Channels")
    , m_console(console)
    , m_choice(new Choice("channel", {}))
    , m_form(new Form)
    , m_addresses(named(new QPlainTextEdit, "addresses", {}))
    , m_status((new Label({}, Label::Role::Muted, "channelStatus"))->wrapping())
    , m_delete(makeButton(
          "Delete", "deleteChannel", this, [this] { askToDelete(); }, ButtonRole::Danger))
    , m_revert(makeButton("Revert", "revertChannel", this,
                          [this] {
                              m_drafts.erase(m_choice->key());
                              showChosen();
                          }))
    , m_save(makeButton(
          "Save", "saveChannel", this, [this] { save(); }, ButtonRole::Primary))
    , m_list(console.backend)
    , m_saving(console.backend)
{
    addAction(m_delete);
    addAction(makeButton("New channel", "newChannel", this, [this] { askForNew(); }));
    body()->addWidget(m_form);
    addFields();
    QPushButton* test = makeButton("Send test", "sendTest", this, [this] {
        if (const auto channel = typedChannel())
            sendTest(m_console, this, *channel);
    });
    test->setToolTip("Sends a test to what is in the form, saved or not");
    body()->addStretch();
    QHBoxLayout* foot = row({m_status, m_revert, test, m_save});
    foot->setStretch(0, 1);
    body()->addLayout(foot);

    setEnabled(false);
    m_list.run(
        [](const Engine& engine) {
            AlertChannels channels(engine);
            std::vector<Stored> oldestFirst;
            for (const AlertChannel& channel : channels.list())
                oldestFirst.insert(oldestFirst.begin(), {channel, channels.unmatchedPatterns(channel)});
            return std::pair(oldestFirst, channels.mailServer().has_value());
        },
        [this](const auto& found) {
            m_hasMailServer = found.second;
            display(found.first);
        });
    keepLive(this, console.backend, [this] { m_list.repeat(); });
}

ChannelCard::Texts ChannelCard::textsOf(const AlertChannel& channel)
{
    return {shownAddressesOf(channel, emailKind).join('\n'), shownAddressesOf(channel, webhookKind).value(0),
            channel.pipelines.join(", ")};
}

void ChannelCard::addFields()
{
    m_form->addField("Channel", m_choice);
    m_addresses->setPlaceholderText("ann@example.com\nBob <bob@example.com>");
    m_addresses->setTabChangesFocus(true);
    m_addresses->setFixedHeight(72);
    m_form->addField("Addresses", m_addresses)->setCheck([this] {
        channelKind(emailKind).parse(m_addresses->toPlainText());
    });
    m_webhook = m_form->addText("Webhook", "webhook", "https://… or secret:NAME", [this](const QString& text) {
        if (text != textsOf(chosen().channel).webhook)
            channelKind(webhookKind).parse(text);
    });
    m_pipelines = m_form->addText("Pipelines", "channelPipelines", "All, or some: sales-*, stock");

    connect(m_choice, &Choice::currentIndexChanged, this, &ChannelCard::showChosen);
    connect(m_addresses, &QPlainTextEdit::textChanged, this, &ChannelCard::noteEdit);
    for (const QLineEdit* text : {m_webhook, m_pipelines})
        connect(text, &QLineEdit::textChanged, this, &ChannelCard::noteEdit);
}

void ChannelCard::display(const std::vector<Stored>& channels)
{
    m_channels = channels;
    std::vector<Choice::Option> options;
    for (const Stored& stored : channels)
        options.push_back({stored.channel.id.text(), stored.channel.name});
    m_choice->setOptions(options);
    setEnabled(true);
    showChosen();
}

const ChannelCard::Stored& ChannelCard::chosen() const
{
    const auto found =
        std::ranges::find(m_channels, m_choice->key(), [](const Stored& stored) { return stored.channel.id.text(); });
    return found == m_channels.end() ? m_channels.front() : *found;
}

void ChannelCard::showChosen()
{
    const auto draft = m_drafts.find(m_choice->key());
    const Texts texts = draft == m_drafts.end() ? textsOf(chosen().channel) : draft->second;
    const QScopedValueRollback filling(m_isFilling, true);
    // Setting the same text again would move the cursor.
    if (m_addresses->toPlainText() != texts.addresses)
        m_addresses->setPlainText(texts.addresses);
    if (m_webhook->text() != texts.webhook)
        m_webhook->setText(texts.webhook);
    if (m_pipelines->text() != texts.pipelines)
        m_pipelines->setText(texts.pipelines);
    m_delete->setHidden(chosen().channel.id == defaultChannel());
    showStatus();
}

void ChannelCard::noteEdit()
{
    if (m_isFilling)
        return;
    const Texts texts{m_addresses->toPlainText(), m_webhook->text(), m_pipelines->text()};
    if (texts == textsOf(chosen().channel))
        m_drafts.erase(m_choice->key());
    else
        m_drafts[m_choice->key()] = texts;
    showStatus();
}

void ChannelCard::showStatus()
{
    const bool isEdited = m_drafts.contains(m_choice->key());
    m_revert->setEnabled(isEdited);
    m_save->setEnabled(isEdited);
    const auto& [channel, unmatched] = chosen();
    if (isEdited)
        m_status->setText("Not saved yet.");
    else if (channel.targets.empty())
        m_status->setText("Nobody is told yet.");
    else if (!m_hasMailServer && !addressesOf(channel, emailKind).isEmpty())
        m_status->setText("No mail server is set.");
    else if (!unmatched.isEmpty())
        m_status->setText(phrase("No pipeline matches {}.", listed(unmatched, "or")));
    else
        m_status->setText(phrase("Saved, with {}.", counted(std::ssize(channel.targets), "recipient")));
}

std::optional<AlertChannel> ChannelCard::typedChannel()
{
    for (Field* field : m_form->findChildren<Field*>()) {
        if (!field->check()) {
            field->setFocus();
            return std::nullopt;
        }
    }
    AlertChannel channel = chosen().channel;
    const Texts stored = textsOf(channel);
    setAddresses(channel, emailKind, m_addresses->toPlainText());
    if (m_webhook->text() != stored.webhook)
        setAddresses(channel, webhookKind, m_webhook->text());
    if (m_pipelines->text() != stored.pipelines) {
        static const QRegularExpression separator(R"(\s*[,;]\s*)");
        channel.pipelines = m_pipelines->text().trimmed().split(separator, Qt::SkipEmptyParts);
    }
    return channel;
}

void ChannelCard::save()
{
    const auto typed = typedChannel();
    if (!typed)
        return;
    m_saving.run([channel = *typed](const Engine& engine) { return AlertChannels(engine).save(channel); },
                 [this, sent = m_drafts[m_choice->key()]](const AlertChannel& saved) {
                     if (m_drafts.contains(saved.id.text()) && m_drafts[saved.id.text()] == sent)
                         m_drafts.erase(saved.id.text());
                     for (Stored& stored : m_channels) {
                         if (stored.channel.id == saved.id)
                             stored = {saved};
                     }
                     showChosen();
                     m_list.repeat();
                 });
}

void ChannelCard::askForNew()
{
    auto* dialog = new FormDialog(m_console, this, "channelDialog", "New channel", "Create");
    QLineEdit* name = dialog->form()->addText("Name", "channelName", "Sales team",
                                              [](const QString& text) { checkName("channel name", text.trimmed()); });
    const auto showNew = [this](const AlertChannel& created) {
        std::vector<Stored> channels = m_channels;
        std::erase_if(channels, [&](const Stored& stored) { return stored.channel.id == created.id; });
        channels.push_back({created});
        display(channels);
        m_choice->choose(created.id.text());
        m_addresses->setFocus();
    };
    dialog->onSubmit([=] {
        dialog->perform([text = name->text().trimmed()](
                            const Engine& engine) { return AlertChannels(engine).save({.name = text}); },
                        showNew, name);
    });
    dialog->open();
}

void ChannelCard::askToDelete()
{
    const AlertChannel& channel = chosen().channel;
    confirmDelete(m_console, this, "the channel " + channel.name,
                  "Its addresses and webhook will be lost, and what it has not delivered yet is dropped.",
                  [id = channel.id](const Engine& engine) { AlertChannels(engine).remove(id); });
}

} // namespace penstock
