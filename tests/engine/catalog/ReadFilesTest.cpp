#include "tests/engine/catalog/Reading.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QProcess>

using namespace penstock;
using namespace penstock::test;

class ReadFilesTest : public QObject {
    Q_OBJECT

    Reading m_read;

    static QJsonArray arrayIn(const QString& path)
    {
        QFile file(path);
        return file.open(QIODevice::ReadOnly) ? QJsonDocument::fromJson(file.readAll()).array() : QJsonArray();
    }

    QJsonArray asJson(const QString& query)
    {
        QJsonArray rows;
        for (const TextRow& row : m_read.connection.run(selectAsJson(m_read.connection, query)))
            rows << QJsonDocument::fromJson(row[0]->toUtf8()).object();
        return rows;
    }

    QString parquet(const QString& name, const QString& query)
    {
        const QString path = m_read.folder.filePath(name + ".parquet");
        m_read.connection.run(phrase("copy ({}) to {}", query, quotedText(path)));
        return path;
    }

private slots:
    void readsOrRefusesFilesThatReadersGetWrong()
    {
        SKIP_WITHOUT_SHARED();
        const Folder made;
        QCOMPARE(QProcess::execute("python3", {sharedPath("cases/files/make.py"), made.path()}), 0);
        const QJsonArray cases = arrayIn(made.filePath("cases.json"));
        QVERIFY(!cases.isEmpty());
        for (const QJsonValue known : cases) {
            const QStringList paths{made.filePath(known["file"].toString())};
            if (known["orRefused"].isString())
                VERIFY_CONTAINS(messageOf<Invalid>([&] { m_read.ofPaths(paths); }).remove(paths[0]),
                                known["orRefused"].toString());
            else
                QCOMPARE((m_read.ofPaths(paths), asJson(known["query"].toString())), known["rows"].toArray());
        }
    }

    void readsCsvSpectrum()
    {
        SKIP_WITHOUT_SHARED();
        const QFileInfoList files = QDir(sharedPath("cases/csv-spectrum")).entryInfoList({"*.csv"});
        QVERIFY(!files.isEmpty());
        for (const QFileInfo& file : files) {
            m_read.ofPaths({file.filePath()});
            QCOMPARE(asJson("select coalesce(columns(*)::varchar, '') from t"),
                     arrayIn(file.filePath().chopped(3) + "json"));
        }
    }

    void readsRealData()
    {
        SKIP_WITHOUT_SHARED();
        QCOMPARE(m_read.ofPaths({sharedPath("data/airports.csv")}).rows("select count(distinct iata) from t"), "3376");
        QCOMPARE(m_read.rows("select iata, name, latitude from t where iata = '0E0'"), "0E0|Moriarty|34.98560639");
        QCOMPARE(m_read.ofPaths({sharedPath("data/seattle-weather.csv")})
                     .rows("select max(date), sum(precipitation) from t"),
                 "2015-12-31|4426.0");
    }

    void matchesParquetFilesByNameAndKeepsValues()
    {
        const QString first = parquet("first", "select 9007199254740993 as n, 'x' as s");
        const QString second = parquet("year=1 [2]*", "select 'y' as S, 1.5 as n, true as more");
        QCOMPARE(m_read.ofPaths({first, second}, {.fileColumn = "file"}).rows(),
                 "9007199254740993.0|x|NULL|first.parquet; 1.5|y|true|year=1 [2]*.parquet");
        QCOMPARE(m_read.ofPaths({first}, {.columns = {{"n", "text"}}}).columns(), "n VARCHAR, s VARCHAR");
        VERIFY_THROWS(Invalid, "row 1: The column n has \"9007199254740993\"",
                      m_read.ofPaths({first, parquet("real", "select 1::double as n, 'z' as s")}));
        VERIFY_THROWS(Invalid, "The column n is VARCHAR",
                      m_read.ofPaths({first, parquet("text", "select 'a' as n, 'z' as s")}));
        VERIFY_THROWS(Invalid, "lacks the column more", m_read.ofPaths({second, first}));
        VERIFY_THROWS(Invalid, "not a whole Parquet file", m_read.of("parquet", {"PAR1 and then nothing"}));
    }

    void needsOneKnownFormat()
    {
        QCOMPARE(m_read.of("CSV", {"a\n1\n"}).rows(), "1");
        VERIFY_THROWS(Invalid, "Set format", m_read.of("dat", {"a\n1\n"}));
        VERIFY_THROWS(Invalid, "one format",
                      m_read.ofPaths({m_read.folder.filePath("1.CSV"), parquet("p", "select 1 as a")}));
    }

    void checksALargeFileAgainOnceItIsTouched()
    {
        const QByteArray text = (QByteArray(1023, 'x') + '\n').repeated(33 << 10);
        QCOMPARE(m_read.of("txt", {text + "a"}, {FileFormat::Lines}).rows("select count(*) from t"), "33793");
        VERIFY_THROWS(Invalid, "line 33793", m_read.of("txt", {text + "\xff"}, {FileFormat::Lines}));
    }
};

PENSTOCK_TEST(ReadFilesTest)
#include "ReadFilesTest.moc"
