#include "tests/engine/catalog/Reading.h"

using namespace penstock;
using namespace penstock::test;

class ReadLinesTest : public QObject {
    Q_OBJECT

    Reading m_read;

    Reading& lines(const QByteArrayList& contents, ReadSettings settings = {})
    {
        settings.format = FileFormat::Lines;
        return m_read.of("txt", contents, settings);
    }

    QByteArray packed(const QString& query)
    {
        QFile file(m_read.folder.filePath("packed.gz"));
        m_read.connection.run(phrase("copy ({}) to {} (format csv, header false)", query, quotedText(file.fileName())));
        return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
    }

private slots:
    void endsLinesInAnyWay()
    {
        for (const char* text : {"a\nb\nc\n", "a\r\nb\r\nc\r\n", "a\rb\rc\r", "a\rb\r\nc", "a\r\nb\nc\r\n", "a\nb\nc",
                                 "\357\273\277a\r\nb\r\nc", "\n\na\n\nb\nc\n\n", "\r\na\r\n\r\nb\r\nc\r\n\r\n"})
            QCOMPARE(lines({text}).rows(), "a; b; c");
        QCOMPARE(lines({"a\r\n", "", "b\n", "c\r"}).rows(), "a; b; c");
        QCOMPARE(lines({""}).rows(), "");
    }

    void keepsEveryByteOfALine()
    {
        QByteArray all;
        for (char byte = 0; byte < 127; ++byte)
            all += byte == '\n' || byte == '\r' ? 'x' : byte;
        const QByteArrayList kept{"\"open, quote", "  ", "# note\\", all, "\\N", "NULL", " Jörg \U0010FFFF ", "\t"};
        for (const char* end : {"\n", "\r\n", "\r"})
            QCOMPARE(lines({kept.join(end)}).rows(), QString::fromUtf8(kept.join("; ")));
    }

    void keepsTheOrderOfALargeFile()
    {
        for (const char* end : {"\n", "\r\n"}) {
            QByteArray text;
            for (int number = 1; number <= 100'000; ++number)
                text += QByteArray::number(number).leftJustified(200) + end;
            QCOMPARE(lines({text}).rows("select count(*) from (select line, row_number() over () as n from t) "
                                        "where line::int = n"),
                     "100000");
            VERIFY_THROWS(Invalid, "1.txt, line 100001: This is not UTF-8", lines({text + "J\xf6rg"}));
        }
    }

    void readsLongLinesUpToTheLimit()
    {
        QCOMPARE(lines({"a\n" + QByteArray(5'000'000, 'x') + "\nb"}).rows("select strlen(line) from t"),
                 "1; 5000000; 1");
        VERIFY_THROWS(Invalid, "line 2: What starts here is longer", lines({"a\n" + QByteArray(17 << 20, 'x')}));
    }

    void decodesByMarkOrSetting()
    {
        QCOMPARE(lines({QByteArray("\xff\xfeJ\0\xf6\0\r\0\n\0b\0", 12)}).rows(), "Jö; b");
        QCOMPARE(lines({"J\xf6 \x80"}, {.encoding = "windows-1252"}).rows(), "Jö €");
        QCOMPARE(lines({"\xef\xbb\xbfJö"}, {.encoding = "windows-1252"}).rows(), "Jö");
        VERIFY_THROWS(Invalid, "line 3: This is not UTF-8 text. Set encoding", lines({"a\nb\r\nc\xff\n"}));
        VERIFY_THROWS(Invalid, "line 2: This is not ascii", lines({"a\n\xf6"}, {.encoding = "ascii"}));
        VERIFY_THROWS(Invalid, "UTF-16LE", lines({QByteArray("a\0b\0", 4)}));
        VERIFY_THROWS(Invalid, "no encoding \"klingon\"", lines({"a"}, {.encoding = "klingon"}));
    }

    void unpacksGzipAndRefusesOneCutOff()
    {
        const QByteArray whole = packed("from range(1000)");
        QCOMPARE(lines({whole}).rows("select sum(line::int) from t"), "499500");
        VERIFY_THROWS(Invalid, "cut off", lines({whole.chopped(20)}));
    }

    void honoursSettings()
    {
        QCOMPARE(lines({"title\r\na\r\n-\r\n", packed("from range(2)")},
                       {.fileColumn = "file", .skip = 1, .nullText = {"-"}})
                     .rows(),
                 "a|1.txt; NULL|1.txt; 1|2.txt");
        VERIFY_THROWS(Invalid, "another name", lines({"a"}, {.fileColumn = "Line"}));
    }
};

PENSTOCK_TEST(ReadLinesTest)
#include "ReadLinesTest.moc"
