#include "engine/packages/PackageStore.h"
#include "engine/packages/IgnoreRules.h"
#include "engine/packages/PackageLimits.h"
#include "tests/support/Test.h"

#include <archive.h>
#include <archive_entry.h>
#include <sys/stat.h>

#include <future>

using namespace penstock;

namespace {

struct Packed {
    QByteArray name;
    QByteArray content;
    int mode = 0644;
    QByteArray symlink;
    QByteArray hardlink;
};

QString pack(const QString& path, const std::vector<Packed>& entries)
{
    archive* writer = archive_write_new();
    archive_write_set_format_filter_by_ext(writer, QFile::encodeName(path));
    archive_write_open_filename(writer, QFile::encodeName(path));
    for (const Packed& packed : entries) {
        archive_entry* entry = archive_entry_new();
        archive_entry_set_pathname(entry, packed.name);
        archive_entry_set_mode(entry, (packed.symlink.isEmpty() ? AE_IFREG : AE_IFLNK) | packed.mode);
        archive_entry_set_size(entry, packed.content.size());
        if (!packed.symlink.isEmpty())
            archive_entry_set_symlink(entry, packed.symlink);
        if (!packed.hardlink.isEmpty())
            archive_entry_set_hardlink(entry, packed.hardlink);
        archive_write_header(writer, entry);
        archive_write_data(writer, packed.content.constData(), packed.content.size());
        archive_entry_free(entry);
    }
    archive_write_free(writer);
    return path;
}

QByteArray bytesOf(const QString& path)
{
    QFile file(path);
    return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

} // namespace

class PackageStoreTest : public QObject {
    Q_OBJECT

    std::optional<test::Folder> m_folder;
    std::optional<PackageStore> m_store;

    QString at(const QString& relative) { return m_folder->filePath(relative); }
    PackageId add(const QString& path) { return m_store->add(PackageSource(path).folder(), {}); }

    QStringList namesIn(const PackageId& package)
    {
        QStringList names;
        for (const PackageFile& file : m_store->files(package))
            names << file.path;
        return names;
    }

private slots:
    void init()
    {
        m_folder.emplace();
        m_store.emplace(Workspace(at("p/workspace")));
        m_folder->write("p/pipeline.yaml", "name: p");
    }

    void aFolderAndItsArchivesAreOnePackage()
    {
        ::chmod(QFile::encodeName(m_folder->write("p/bin/größe", "run")), 0755);
        const PackageId id = add(at("p"));
        QCOMPARE(namesIn(id), QStringList({"bin/größe", "pipeline.yaml"}));
        QCOMPARE(add(pack(at("a.tar.gz"), {{"./pipeline.yaml", "name: p"}, {"./bin/größe", "run", 0755}})), id);
        QCOMPARE(add(pack(at("mac.zip"),
                          {{"p/pipeline.yaml", "name: p"}, {"p/bin/größe", "run", 0700}, {"__MACOSX/p/._bin", "x"}})),
                 id);

        QVERIFY(add(pack(at("b.zip"), {{"pipeline.yaml", "name: p"}, {"bin/größe", "run"}})) != id);
        QVERIFY(add(pack(at("c.zip"), {{"pipeline.yaml", "name: q"}, {"bin/größe", "run", 0755}})) != id);
        QVERIFY(add(pack(at("d.zip"), {{"pipeline.yaml", "name: p"}, {"bin/other", "run", 0755}})) != id);
    }

    void windowsNamesAreRead()
    {
        QByteArray zip = bytesOf(pack(at("a.zip"), {{"pipeline.yaml", "x"}, {"sql\\gr__e.sql", "y"}}));
        const QString path = m_folder->write("a.zip", zip.replace("gr__e", QByteArray::fromHex("677294e165")));
        QCOMPARE(namesIn(add(path)), QStringList({"pipeline.yaml", "sql/größe.sql"}));
    }

    void anArchiveStaysInItsFolder()
    {
        const QByteArray outside = QFile::encodeName(at("escaped"));
        const std::vector<Packed> attempts[] = {
            {{"a/../../escaped", "x"}},
            {{"..\\escaped", "x"}},
            {{outside, "x"}},
            {{"C:\\escaped", "x"}},
            {{.name = "door", .symlink = QFile::encodeName(at(""))}, {"door/escaped", "x"}},
            {{.name = "a/door", .symlink = "../.."}},
            {{.name = "door", .hardlink = outside}},
        };
        for (const auto& entries : attempts)
            VERIFY_THROWS(Invalid, "leads outside the archive", add(pack(at("a.tar"), entries)));
        QVERIFY(!QFileInfo::exists(outside));
    }

    void linksAreFollowedOnlyToFiles()
    {
        QFile::link("pipeline.yaml", at("p/copy"));
        QFile::link(".", at("p/loop"));
        QFile::link("knot", at("p/knot"));
        const PackageId id = add(at("p"));
        QCOMPARE(namesIn(id), QStringList({"copy", "pipeline.yaml"}));
        QVERIFY(!QFileInfo(m_store->folderOf(id) + "/copy").isSymLink());
        QCOMPARE(add(pack(at("a.tar"),
                          {{.name = "copy", .symlink = "pipeline.yaml"},
                           {.name = "loop", .symlink = "."},
                           {.name = "knot", .symlink = "knot"},
                           {"pipeline.yaml", "name: p"}})),
                 id);
    }

    void aBrokenArchiveGetsOneMessage()
    {
        const QByteArray content = QByteArray("some text ").repeated(2000);
        for (const char* name : {"a.zip", "a.tar", "a.tar.gz"}) {
            const QByteArray whole = bytesOf(pack(at(name), {{"a", content}, {"b", content}}));
            VERIFY_THROWS(Invalid, "archive", add(m_folder->write(name, whole.left(whole.size() / 3))));
        }
        VERIFY_THROWS(Invalid, "a.zip: This is not a folder", add(m_folder->write("a.zip", "text")));
        VERIFY_THROWS(Invalid, "no such folder or archive", add(at("absent")));
        VERIFY_THROWS(Invalid, "both a file and a folder", add(pack(at("a.zip"), {{"a", "x"}, {"a/b", "x"}})));
    }

    void limitsAreKept()
    {
        QFile::resize(m_folder->write("p/huge", ""), maxPackageBytes + 1);
        VERIFY_THROWS(Invalid, "limit of 1 GiB", add(at("p")));
        VERIFY_THROWS(Invalid, "limit of 20,000 files",
                      add(pack(at("a.tar"), std::vector<Packed>(maxPackageFiles + 1, {"a"}))));
    }

    void leavesOutWhatIsNoPartOfThePipeline()
    {
        for (const char* name : {".git/HEAD", "deploy.yaml", "data/events.txt", "cache/a", "keep.log", "sql/drop.log"})
            m_folder->write(QString("p/") + name, "x");
        m_folder->write("p/.penstockignore", "# comment\r\ncache/\r\n*.log\r\n!keep.log\r\n");
        QCOMPARE(namesIn(m_store->add(at("p"), {at("p/data/events.txt")})),
                 QStringList({".penstockignore", "keep.log", "pipeline.yaml"}));
    }

    void ignorePatternsAreThoseOfGit()
    {
        const std::tuple<const char*, const char*, bool> cases[] = {
            {"a", "x/a", true},      {"/a", "x/a", false},      {"/a", "a", true},          {"x/a", "y/x/a", false},
            {"a/", "a", false},      {"x/*", "x/y/z", false},   {"x/**", "x/y/z", true},    {"x/**", "x", false},
            {"x/**/z", "x/z", true}, {"**/y/z", "x/y/z", true}, {"?[0-9].c", "a1.c", true}, {"\\#a  ", "#a", true},
        };
        for (const auto& [pattern, path, ignored] : cases)
            QVERIFY2(IgnoreRules(pattern).ignores(path, false) == ignored, pattern);
    }

    void addingAgainCopiesNothingButMendsDamage()
    {
        const PackageId id = add(at("p"));
        const QString stored = m_store->folderOf(id) + "/pipeline.yaml";
        const QDateTime mark = QDateTime::fromSecsSinceEpoch(1000);
        QFile file(stored);
        QVERIFY(file.open(QIODevice::ReadOnly) && file.setFileTime(mark, QFile::FileModificationTime));
        QCOMPARE(add(at("p")), id);
        QCOMPARE(QFileInfo(stored).lastModified(), mark);

        QVERIFY(QFile::remove(stored));
        QCOMPARE(add(at("p")), id);
        QCOMPARE(bytesOf(stored), "name: p");
        m_store->remove(id);
        QVERIFY(!QFileInfo::exists(m_store->folderOf(id)));
    }

    void twoMayAddAtOnce()
    {
        auto other = std::async(std::launch::async, [&] { return add(at("p")); });
        const PackageId id = add(at("p"));
        QCOMPARE(other.get(), id);
        QCOMPARE(QDir(at("p/workspace/packages")).entryList(QDir::AllEntries | QDir::NoDotAndDotDot),
                 QStringList{id.text()});
    }

    void aCopyCanBeChangedAndRun()
    {
        ::chmod(QFile::encodeName(m_folder->write("p/bin/run", "x")), 0755);
        copyPackage(m_store->folderOf(add(at("p"))), at("copy"));
        struct stat status {};
        QCOMPARE(::stat(QFile::encodeName(at("copy/bin/run")), &status), 0);
        QCOMPARE(status.st_mode & 0777, 0700U);
    }
};

PENSTOCK_TEST(PackageStoreTest)
#include "PackageStoreTest.moc"
