#include "engine/alerts/Addresses.h"
#include "engine/alerts/MailChannel.h"
#include "engine/alerts/Outbox.h"
#include "engine/alerts/Transfer.h"
#include "tests/support/Test.h"

using namespace penstock;

/// Reading what users type for addresses, servers and patterns.
class AddressesTest : public QObject {
    Q_OBJECT

private slots:
    void pastedListsGiveTheirAddresses_data()
    {
        QTest::addColumn<QString>("text");
        for (const char* text : {
                 "ann@example.com,bob@example.com",
                 " ann@example.com ; bob@example.com; ",
                 "\uFEFFann@example.com\r\n\r\nbob@EXAMPLE.com\r\n",
                 "ann@example.com\u00A0bob@example.com\u200B",
                 "ann@example.com\rbob@example.com, Ann@example.com",
                 "Ann Lee <ann@example.com>, Bob <bob@example.com>",
                 "\"Lee, Ann; Sales\" <ann@example.com>, \"bob@old.test\" <bob@example.com>",
                 "Lee, Ann <ann@example.com>; O'Neil, Bob J. <bob@example.com>",
                 "Zoë Ann<ann@example.com> bob@example.com <bob@example.com>",
                 "ann@example.com (Lee, Ann), mailto:bob@example.com",
                 "'ann@example.com'; \"bob@example.com\"",
                 "Ann Lee\tann@example.com\nBob\tbob@example.com\tSales",
             })
            QTest::newRow(QByteArray(text).simplified()) << text;
    }
    void pastedListsGiveTheirAddresses()
    {
        QFETCH(QString, text);
        QCOMPARE(parseAddresses(text).join(' '), "ann@example.com bob@example.com");
    }

    void unusualAddressesAreKept()
    {
        QCOMPARE(parseAddresses("o'neil+ops@mail.example.com root@localhost zoe@bücher.test").join(' '),
                 "o'neil+ops@mail.example.com root@localhost zoe@xn--bcher-kva.test");
        QVERIFY(parseAddresses(" ,;\n").isEmpty());
    }

    void aSlipIsNamedAndNotPassedOver_data()
    {
        QTest::addColumn<QString>("slip");
        for (const char* slip : {"ann", "ann.example.com", "ann@example", "ann@@example.com", "ann lee@example.com",
                                 "ann@example..com", "ann@example.com.", "Ann <ann@example.com", "zoë@example.com"})
            QTest::newRow(slip) << slip;
    }
    void aSlipIsNamedAndNotPassedOver()
    {
        QFETCH(QString, slip);
        VERIFY_THROWS(Invalid, '"' + slip + "\" is not a mail address", parseAddresses(slip + ", bob@example.com"));
        VERIFY_THROWS(Invalid, "ann.example.com", parseAddresses("ann.example.com, Bob <bob@example.com>"));
    }

    void mailServersAreSmtpUrlsWithoutALogin()
    {
        QCOMPARE(parseMailServerUrl(" SMTPS://Mail.example.com:465/ "), "smtps://mail.example.com:465");
        VERIFY_THROWS(Invalid, "like smtp://", parseMailServerUrl("mail.example.com:587"));
        VERIFY_THROWS(Invalid, "like smtp://", parseMailServerUrl("https://mail.example.com"));
        VERIFY_THROWS(Invalid, "Leave the user name", parseMailServerUrl("smtp://ann:pw@mail.example.com"));
    }

    void onlyThisMachineMayDoWithoutTls()
    {
        for (const char* url : {"smtp://localhost", "smtp://127.0.0.1:25", "smtp://127.8.0.1", "smtp://[::1]"})
            QVERIFY2(isLoopback(QUrl(url)), url);
        for (const char* url : {"smtp://127.0.0.1.example.com", "smtp://localhost.test", "smtp://192.0.2.1"})
            QVERIFY2(!isLoopback(QUrl(url)), url);
    }

    void patternsMatchWholeNames()
    {
        const ProjectId shop("shop");
        QVERIFY(matchesPipeline("sales-*", shop, "Sales-eu"));
        QVERIFY(matchesPipeline("shop/*", shop, "sales"));
        QVERIFY(matchesPipeline("a (b)?", shop, "a (b)2"));
        QVERIFY(!matchesPipeline("sales", shop, "sales-eu"));
        QVERIFY(!matchesPipeline("shop*", shop, "sales"));
    }
};

PENSTOCK_TEST(AddressesTest)
#include "AddressesTest.moc"
