#include "app/cli/AlertOutput.h"
#include "app/cli/Background.h"
#include "engine/alerts/AlertText.h"
#include "engine/alerts/ChannelKind.h"
#include "engine/control/AlertChannels.h"
#include "engine/control/AlertJson.h"

namespace penstock::cli {
namespace {

MailServer storedMailServer(Invocation& call)
{
    if (const auto server = AlertChannels(call.engine()).mailServer())
        return *server;
    throw NotFound("No mail server is set. Set one with `penstock alert smtp set`.");
}

void setMailServer(Invocation& call)
{
    if (!call.has("--from"))
        throw WrongUsage("Say who the mail is from, like --from penstock@example.com.");
    const MailServer server = AlertChannels(call.engine())
                                  .setMailServer({call.text("URL"), call.text("--from"), call.text("--user"),
                                                  call.text("--password-secret"), call.text("--ca-file")});
    ensureAlertsGoOut(call);
    call.result(server.url, toJson(server), phrase("Mail goes through {}, from {}.", server.url, server.from));
}

void showMailServer(Invocation& call)
{
    const MailServer server = storedMailServer(call);
    call.result(server.url, toJson(server), [&] {
        printFields({{"Mail server", server.url},
                     {"From", server.from},
                     {"User", server.user},
                     {"Password secret", server.passwordSecret},
                     {"Certificates", server.caFile}});
    });
}

void deleteMailServer(Invocation& call)
{
    const MailServer server = storedMailServer(call);
    AlertChannels(call.engine()).removeMailServer();
    call.result(server.url, toJson(server), "Mail waits until another mail server is set.");
}

AlertChannel givenChannel(Invocation& call)
{
    return AlertChannels(call.engine()).find(call.text("NAME"));
}

QString coverageText(const AlertChannel& channel)
{
    return channel.pipelines.isEmpty() ? "all" : channel.pipelines.join(", ");
}

void printChannel(const AlertChannel& channel)
{
    printFields({{"Channel", channel.name},
                 {"Addresses", shownAddressesOf(channel, emailKind).join('\n')},
                 {"Webhook", shownAddressesOf(channel, webhookKind).join('\n')},
                 {"Pipelines", coverageText(channel)}});
}

/// Changes what the options name, and keeps the rest.
void saveChannel(Invocation& call, AlertChannel channel)
{
    if (call.has("--email"))
        setAddresses(channel, emailKind, call.all("--email").join('\n'));
    if (call.has("--webhook"))
        setAddresses(channel, webhookKind, call.text("--webhook"));
    if (call.has("--pipeline")) {
        channel.pipelines = call.all("--pipeline");
        channel.pipelines.removeAll(QString());
    }
    AlertChannels channels(call.engine());
    channel = channels.save(channel);
    ensureAlertsGoOut(call);
    call.result(channel.id.text(), toJson(channel), [&] { printChannel(channel); });
    for (const QString& pattern : channels.unmatchedPatterns(channel))
        call.remark(phrase("No pipeline matches {} yet.", pattern));
    if (!addressesOf(channel, emailKind).isEmpty() && !channels.mailServer())
        call.remark("No mail server is set, so mail will wait. See penstock alert smtp set --help.");
}

void listChannels(Invocation& call)
{
    Listing listing(call, {"NAME", "PIPELINES", "RECIPIENTS"});
    for (const AlertChannel& channel : AlertChannels(call.engine()).list()) {
        QStringList recipients;
        std::ranges::transform(channel.targets, std::back_inserter(recipients), shownAddress);
        listing.add(channel.id.text(), toJson(channel),
                    {channel.name, coverageText(channel), recipients.isEmpty() ? "none" : recipients.join(", ")});
    }
    listing.finish("No channels.");
}

void showChannel(Invocation& call)
{
    const AlertChannel channel = givenChannel(call);
    call.result(channel.id.text(), toJson(channel), [&] { printChannel(channel); });
}

void testChannel(Invocation& call)
{
    const std::stop_token stop = call.interruption().token();
    const Alert alert = AlertChannels(call.engine()).test(givenChannel(call), stop);
    call.result(alert.id.text(), toJson(alert), [&] {
        Table table({"RECIPIENT", "RESULT"});
        for (const Delivery& delivery : alert.deliveries)
            table.add({delivery.recipient, delivery.state == DeliveryState::Sent ? "sent" : delivery.problem});
        table.finish();
    });
    if (const auto missed = std::ranges::count(alert.deliveries, DeliveryState::Failed, &Delivery::state)) {
        throw Failed(phrase("The test did not reach {} of {}. {}", missed,
                            counted(std::ssize(alert.deliveries), "recipient"), summaryOf(alert).problem));
    }
}

void deleteChannel(Invocation& call)
{
    const AlertChannel channel = givenChannel(call);
    AlertChannels(call.engine()).remove(channel.id);
    call.result(channel.id.text(), toJson(channel), phrase("Deleted the channel {}.", channel.name));
}

} // namespace

Commands alertChannelCommands()
{
    const Argument name{"NAME", "The channel's name. Pipeline Failure Notification also goes by default"};
    const Options settings{
        {"--email", "ADDRESS", "Mail addresses, or a pasted list of them. '' for none", Option::Takes::Several},
        {"--webhook", "URL", "Gets a POST of JSON with a text field. secret:NAME reads it from a secret. '' for none"},
        {"--pipeline", "PATTERN", "Only these pipelines' failures, with * and ?. Default: all", Option::Takes::Several},
    };
    return {
        {"alert smtp", "The mail server."},
        {"alert smtp set",
         "Sets the server that mail goes through.",
         "smtp://mail.example.com:587 --from penstock@example.com --user penstock --password-secret smtp-password",
         {{"URL", "smtp://HOST:PORT, which requires STARTTLS except to this machine, or smtps://HOST:PORT for TLS"}},
         {{"--from", "ADDRESS", "The sender"},
          {"--user", "NAME", "The user to log in as"},
          {"--password-secret", "SECRET", "The secret that holds the password"},
          {"--ca-file", "FILE", "Certificates to trust, in PEM, for a server with one of its own"}},
         setMailServer},
        {"alert smtp show", "Shows the mail server.", "", {}, {}, showMailServer},
        {"alert smtp delete", "Forgets the mail server.", "", {}, {}, deleteMailServer},
        {"alert channel", "Channels: the addresses and webhooks that alerts go to."},
        {"alert channel create",
         "Creates a channel.",
         "sales --email ann@example.com 'Bob <bob@example.com>' --pipeline 'sales-*'",
         {{"NAME", "A name for the channel"}},
         settings,
         [](Invocation& call) { saveChannel(call, {.name = call.text("NAME")}); }},
        {"alert channel set",
         "Replaces those of a channel's settings that are given.",
         "'Pipeline Failure Notification' --email ann@example.com bob@example.com",
         {name},
         settings,
         [](Invocation& call) { saveChannel(call, givenChannel(call)); }},
        {"alert channel list", "Lists the channels.", "", {}, {}, listChannels},
        {"alert channel show", "Shows a channel.", "sales", {name}, {}, showChannel},
        {"alert channel test",
         "Sends a test, and shows the result for each recipient.",
         "sales",
         {name},
         {},
         testChannel},
        {"alert channel delete",
         "Deletes a channel, and drops what it has not delivered.",
         "sales",
         {name},
         {},
         deleteChannel},
    };
}

} // namespace penstock::cli
