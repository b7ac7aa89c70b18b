#include "engine/alerts/ChannelKind.h"
#include "engine/control/AlertChannels.h"
#include "engine/control/Alerts.h"
#include "tests/support/AlertReceiver.h"
#include "tests/views/TestConsole.h"

#include <QPlainTextEdit>

using namespace penstock;
using namespace penstock::test;

/// Alerts by clicks in the window, against a real mail server.
class AlertsPageTest : public QObject {
    Q_OBJECT

    static constexpr auto failing = "name: nightly\nsteps:\n  - {name: Check, fail: Too <b>few</b> rows}\n";

private slots:
    void sendTestLeadsToTheMailServerAndReachesEachAddress()
    {
        const AlertReceiver receiver("starttls");
        TestConsole console;
        console.navigator.open({"alerts"});
        AWAIT_TEXT(console, "channel", "Pipeline Failure Notification");
        console.screenshot("alerts-empty");
        console.type("addresses", "ann@example");
        AWAIT_TEXT(console, "addressesProblem", "is not a mail address");
        console.find<QPlainTextEdit>("addresses")
            ->setPlainText("Lee, Ann <ann@example.com>; bob@example.com\nrefused@example.com");
        console.click("sendTest");
        AWAIT_TEXT(console, "deliveryNote0", "No mail server is set");
        console.screenshot("alerts-no-server");

        console.click("setUpMail");
        console.type("mailUrl", receiver.mailServer().url);
        console.type("mailFrom", "penstock@example.com");
        console.type("mailUser", "penstock");
        console.find<QLineEdit>("mailPassword")->setText(receiver.password);
        console.type("mailCertificates", receiver.mailServer().caFile);
        console.screenshot("alerts-mail-server");
        console.confirm();

        console.type("webhook", receiver.webhook("/hook"));
        console.click("sendTest");
        AWAIT_TEXT(console, "note", "reached 3 of 4 recipients");
        QCOMPARE(receiver.recipients(), "/hook ann@example.com bob@example.com");
        AWAIT_EQUAL(console.text("recipient0") + console.text("deliveryState0"), "ann@example.comSent");
        VERIFY_CONTAINS(console.text("deliveryNote2"), "550 5.1.1 No such user");
        console.screenshot("alerts-test");
        console.click("dismiss");
        QVERIFY(AlertChannels(console).find("default").targets.empty());

        console.click("saveChannel");
        AWAIT_TEXT(console, "channelStatus", "4 recipients");
        QCOMPARE(console.text("webhook"), receiver.webhook("/***"));
        console.type("addresses", "ann@example.com");
        console.click("saveChannel");
        AWAIT_TEXT(console, "channelStatus", "2 recipients");
        QCOMPARE(addressesOf(AlertChannels(console).find("default"), webhookKind).at(0), receiver.webhook("/hook"));

        console.navigator.open({"settings"});
        AWAIT_TEXT(console, "mailServer", "logged in as penstock");
        console.screenshot("alerts-settings");
        console.click("changeMailServer");
        console.type("mailFrom", "jobs@example.com");
        console.confirm();
        AWAIT_TEXT(console, "mailServer", "from jobs@example.com, logged in");
        console.click("removeMailServer");
        console.confirm();
        AWAIT_TEXT(console, "mailServer", "None is set");
    }

    void whatIsTypedSurvivesRefreshesAndOtherChannels()
    {
        TestConsole console;
        console.navigator.open({"alerts"});
        console.type("addresses", "ann@example.com");
        console.click("newChannel");
        console.type("channelName", "Sales");
        console.confirm();
        AWAIT_TEXT(console, "channel", "Sales");
        QCOMPARE(console.text("addresses"), "");
        console.type("webhook", "https://chat.example.com/abc");
        console.type("channelPipelines", "sales-*; stock");
        console.click("saveChannel");
        AWAIT_TEXT(console, "channelStatus", "No pipeline matches sales-* or stock");
        console.click("deleteChannel");
        console.confirm();
        AWAIT_TEXT(console, "addresses", "ann@example.com");
        console.click("revertChannel");
        QCOMPARE(console.text("addresses"), "");
    }

    void aDeliveryIsFollowedFromTheDashboard()
    {
        AlertReceiver receiver("plain", "down");
        TestConsole console;
        AlertChannels(console).setMailServer(receiver.mailServer());
        AlertChannels(console).save({.name = "Ops", .targets = {{emailKind, "ann@example.com"}}});
        const JobDetails job = console.run(failing);
        AWAIT_TEXT(console, "alerts", "nightly failed|Retrying");
        console.screenshot("alerts-dashboard");
        console.clickCell("alerts", "nightly failed");
        AWAIT_TEXT(console, "deliveryNote0", "cannot be reached");
        VERIFY_CONTAINS(console.text("alertText"), "Too <b>few</b> rows");
        console.screenshot("alerts-detail");
        const auto attempts = [&] { return Alerts(console).ofJob(job.id).at(0).deliveries.at(0).attempts; };
        const int before = attempts();
        console.click("retryAlert");
        AWAIT_EQUAL(attempts() > before, true);
        receiver.comeUp();
        AWAIT_TEXT(console, "deliveryState0", "Sent");

        console.confirm();
        AWAIT_TEXT(console, "jobAlert", "Alert: sent to 1");
        QCOMPARE(console.navigator.place(), placeOf(job.id));
        console.screenshot("alerts-job");
    }

    void rulesAndMutesAreMadeAndRemoved()
    {
        TestConsole console;
        console.run(failing);
        console.navigator.open({"alerts"});
        console.click("newRule");
        console.type("ruleName", "stale");
        console.choose("ruleKind", "A metric");
        console.type("ruleBound", "revenue under 5");
        AWAIT_TEXT(console, "ruleBoundProblem", "is not a bound");
        console.choose("ruleKind", "A query");
        console.screenshot("alerts-rule");
        console.choose("ruleKind", "No job");
        console.type("ruleTime", "1s");
        AWAIT_TEXT(console, "pipeline", "nightly");
        AWAIT_TEXT(console, "ruleChannel", "Pipeline Failure Notification");
        console.confirm();
        AWAIT_TEXT(console, "rules", "Firing|stale|nightly|no success for 1s");
        AWAIT_TEXT(console, "alerts", "nightly: stale fired");

        console.click("mute");
        AWAIT_TEXT(console, "pipeline", "nightly");
        console.confirm();
        console.run(failing);
        AWAIT_TEXT(console, "alerts", "Check: Too <b>few</b> rows|Muted");
        AWAIT_TEXT(console, "mutes", "nightly");
        console.screenshot("alerts");
        console.window.resize(console.window.minimumSize());
        console.screenshot("alerts-small");
        console.clickCell("mutes", "nightly");
        console.click("unmute");
        AWAIT_EQUAL(console.shows("mutes"), false);
        console.clickCell("rules", "stale");
        console.click("deleteRule");
        console.confirm();
        AWAIT_EQUAL(console.text("rules"), "");
    }
};

PENSTOCK_TEST(AlertsPageTest)
#include "AlertsPageTest.moc"
