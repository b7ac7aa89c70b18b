#include "engine/system/Files.h"
#include "tests/e2e/Checks.h"

#include <csignal>

using namespace penstock;
using namespace penstock::test;

class CatalogCommandsTest : public QObject {
    Q_OBJECT

    std::optional<Shell> m_shell;

    QString query(const QString& sql, const QString& options = "--quiet")
    {
        return m_shell->output(phrase("catalog query shop \"{}\" {}", sql, options));
    }

private slots:
    void init()
    {
        m_shell.emplace();
        m_shell->output("catalog create shop");
        m_shell->write("a.csv", "item,price\napple,3\n");
        m_shell->write("b.csv", "item,price\npineapple,120\n");
    }

    void everyVersionStaysReadable()
    {
        QCOMPARE(m_shell->json("catalog put shop prices a.csv")["version"], 1);
        QCOMPARE(m_shell->json("catalog put shop prices --append b.csv a.csv")["layer"]["rows"], 3);
        QCOMPARE(query("select sum(price) from prices"), "126");
        QCOMPARE(query("select sum(price) from prices", "--quiet --version 1"), "3");
        QCOMPARE(column(m_shell->json("catalog version list shop"), "version"), "2 1");
        QCOMPARE(column(m_shell->json("catalog version show shop 1")["layers"], "rows"), "1");
        VERIFY_EXIT(m_shell->run("catalog version show shop 9"), 4, "no version 9");
        VERIFY_CONTAINS(m_shell->output("catalog show shop"), "3 rows");
    }

    void aLinkFollowsItsFiles()
    {
        m_shell->output("catalog link shop prices *.csv --file-column source");
        m_shell->write("c.csv", "item,price\npop,1\n");
        QCOMPARE(query("select item from prices where source like '%c.csv'"), "pop");
        QCOMPARE(m_shell->json("catalog show shop")["layers"][0]["files"].toArray().size(), 3);
    }

    void readSettingsAreFlags()
    {
        m_shell->write("de.txt", "Title\nday|price|note\n01/02/2024|1,50|none\n03/02/2024|2,25|caf\xe9\n");
        m_shell->output(
            "catalog put --columns price=DECIMAL(9,2) shop de --null-text none de.txt --format csv --skip 1 "
            "--delimiter | --decimal , --date-format %d/%m/%Y --encoding latin-1");
        QCOMPARE(query("select * from de order by day"), "2024-02-01\t1.50\tNULL\n2024-02-03\t2.25\tcafé");
    }

    void textIsAlignedAndHarmless()
    {
        m_shell->output("catalog put shop prices a.csv b.csv");
        QCOMPARE(query("select * from prices order by price", ""),
                 "item       price\napple          3\npineapple    120");
        QCOMPARE(query("select chr(27) || '[2J' || chr(10) as a", ""), "a\n\\u001b[2J\\n");
    }

    void jsonKeepsNumbersExact()
    {
        VERIFY_CONTAINS(query("select 123456789012345678901234567890::hugeint as n", "--json"),
                        ":123456789012345678901234567890}");
        QCOMPARE(m_shell->json("catalog query shop \"select chr(155) || chr(10) as t\"")[0]["t"],
                 QString(QChar(155)) + '\n');
        QCOMPARE(query("select 1 where false", "--json"), "[]");
    }

    void rowsGoToAFile()
    {
        QCOMPARE(m_shell->json("catalog query shop \"from range(2)\" --out rows.csv")["rows"], 2);
        QCOMPARE(readTextFile(m_shell->filePath("rows.csv"), "rows.csv"), "range\n0\n1\n");
    }

    void aClosedPipeEndsAQueryQuietly()
    {
        const Outcome outcome = m_shell->script(
            "{ penstock catalog query shop 'from range(10000000000)' --quiet; echo status $? >&2; } | head -2");
        QCOMPARE(outcome.out, "0\n1\n");
        QCOMPARE(outcome.err, "status 0\n");
    }

    void ctrlCStopsAQuery()
    {
        const auto process = m_shell->start("catalog query shop \"from range(10000000000)\"");
        QVERIFY(process->waitForReadyRead());
        ::kill(process->processId(), SIGINT);
        VERIFY_EXIT(Shell::finish(*process), 3, "Canceled");
    }

    void badInputChangesNothing()
    {
        m_shell->output("catalog put shop prices a.csv");
        m_shell->write("ragged.json", "{\"a\": 1}\n{\"a\": \n");
        VERIFY_EXIT(m_shell->run("catalog create hrn:local:data::short"), 2, "not a catalog HRN");
        VERIFY_EXIT(m_shell->run("catalog put shop prices ragged.json"), 2, "ragged.json");
        VERIFY_EXIT(m_shell->run("catalog put shop prices b.csv --columns item=INTEGER"), 2, "b.csv");
        VERIFY_EXIT(m_shell->run("catalog put shop prices b.csv --columns item"), 2, "--columns");
        VERIFY_EXIT(m_shell->run("catalog query shop \"delete from prices\""), 2, "SELECT");
        QCOMPARE(column(m_shell->json("catalog list"), "version"), "1");
        QCOMPARE(query("from prices"), "apple\t3");
    }
};

PENSTOCK_TEST(CatalogCommandsTest)
#include "CatalogCommandsTest.moc"
