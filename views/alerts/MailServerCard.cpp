#include "views/alerts/MailServerCard.h"

#include "engine/alerts/Addresses.h"
#include "engine/alerts/MailChannel.h"
#include "engine/control/AlertChannels.h"
#include "views/forms/Fields.h"

namespace penstock {

MailServerCard::MailServerCard(Console console)
    : Card("Mail server")
    , m_summary((new Label({}, Label::Role::Body, "mailServer"))->wrapping())
    , m_remove(makeButton("Remove", "removeMailServer", ButtonRole::Danger))
    , m_change(makeButton("Set up", "changeMailServer", this,
                          [this, console] { askForMailServer(console, this, m_server); }))
    , m_request(console.backend)
{
    body()->addWidget(m_summary);
    addAction(m_remove);
    addAction(m_change);
    m_remove->hide();
    connect(m_remove, &QPushButton::clicked, this, [this, console] {
        confirmDelete(console, this, "the mail server's settings", "Mail will wait until another server is set.",
                      [](const Engine& engine) { AlertChannels(engine).removeMailServer(); });
    });
    m_request.run([](const Engine& engine) { return AlertChannels(engine).mailServer(); },
                  [this](const std::optional<MailServer>& server) { display(server); });
    keepLive(this, console.backend, [this] { m_request.repeat(); });
}

void MailServerCard::display(const std::optional<MailServer>& server)
{
    m_server = server.value_or(MailServer());
    m_remove->setVisible(server.has_value());
    m_change->setText(server ? "Change" : "Set up");
    m_summary->setText(server ? phrase("Alerts are mailed through {} from {}{}.", server->url, server->from,
                                       server->user.isEmpty() ? "" : ", logged in as " + server->user)
                              : "None is set. Alerts show here and on the desktop, and mail waits until one is.");
}

void askForMailServer(Console console, QWidget* parent, const MailServer& current)
{
    auto* dialog = new FormDialog(console, parent, "mailServerDialog", "Mail server", "Save");
    dialog->addNote("smtp:// requires STARTTLS, except to this machine. smtps:// is TLS throughout.");
    Form* form = dialog->form();
    QLineEdit* url = form->addText("Server", "mailUrl", "smtp://mail.example.com:587", parseMailServerUrl);
    QLineEdit* from = form->addText("From", "mailFrom", "penstock@example.com", parseAddress);
    QLineEdit* user = form->addText("User name", "mailUser", "If the server wants a login");
    QLineEdit* password = form->addText(
        "Password", "mailPassword",
        current.passwordSecret.isEmpty() ? "Kept as a secret" : "Unchanged: the secret " + current.passwordSecret);
    password->setEchoMode(QLineEdit::Password);
    auto* certificates = named(new QLineEdit(current.caFile), "mailCertificates", {});
    certificates->setPlaceholderText("A PEM file, if the server has its own");
    form->addField("Certificates", certificates, makeBrowseButton("Browse…", certificates, Pick::File));
    url->setText(current.url);
    from->setText(current.from);
    user->setText(current.user);

    dialog->onSubmit([=] {
        const QString login = user->text().trimmed();
        const bool keepsPassword = !login.isEmpty() && password->text().isEmpty();
        const MailServer server{url->text(), from->text(), login, keepsPassword ? current.passwordSecret : QString(),
                                certificates->text().trimmed()};
        dialog->perform([server, typed = password->text()](
                            const Engine& engine) { AlertChannels(engine).setMailServer(server, typed); },
                        [] {});
    });
    dialog->open();
}

} // namespace penstock
