#include "engine/control/Catalogs.h"

#include "engine/control/Projects.h"
#include "tests/support/TestEngine.h"

#include <QDirIterator>

#include <future>

using namespace penstock;
using namespace penstock::test;

class CatalogsTest : public QObject {
    Q_OBJECT

    std::unique_ptr<TestEngine> test;
    const Hrn shop = Hrn::forCatalog("shop");

    qint64 put(const QString& layer, const QByteArray& csv, const ReadSettings& settings = {}, bool append = false)
    {
        return Catalogs(*test).put(defaultProject(),
                                   {shop, layer, {test->files.write("put.csv", csv)}, settings, append});
    }
    qint64 append(const QByteArray& csv, const ReadSettings& settings = {}) { return put("t", csv, settings, true); }
    qint64 link(const QString& layer, const QString& pattern, const ReadSettings& settings = {})
    {
        return Catalogs(*test).link(defaultProject(), {shop, layer, {test->files.filePath(pattern)}, settings});
    }
    QString rows(std::optional<qint64> version = {}) { return test->query("shop", "from t", version); }

    int storedFiles() const
    {
        int count = 0;
        for (QDirIterator file(test->engine.workspace().folder(), {"*.parquet", "*.txt"}, QDir::Files,
                               QDirIterator::Subdirectories);
             file.hasNext(); file.next())
            ++count;
        return count;
    }

private slots:
    void init()
    {
        test = std::make_unique<TestEngine>();
        Catalogs(*test).create(defaultProject(), shop);
    }

    void everyVersionStaysReadable()
    {
        QCOMPARE(put("t", "n\n1\n"), 1);
        QCOMPARE(append("n\n2\n"), 2);
        QCOMPARE(put("other", "n\n7\n"), 3);
        QCOMPARE(put("T", "s\nx\n"), 4);
        QCOMPARE(QStringList({rows(1), rows(2), rows(3), rows(4), rows()}),
                 QStringList({"1", "1; 2", "1; 2", "x", "x"}));
        QCOMPARE(test->query("shop", "from other"), "7");
        QCOMPARE(Catalogs(*test).versions(shop).at(1).changedLayers, QStringList{"other"});
        VERIFY_THROWS(Invalid, "no layer other in version 2", test->query("shop", "from other", 2));
        VERIFY_THROWS(NotFound, "Its newest is 4", rows(5));
    }

    void appendingWidensTypesAndAddsColumns()
    {
        put("t", "n,day,empty\n9007199254740993,2026-03-17,\n");
        append("DAY,more,n,empty\n2026-03-18 10:00:00,x,0.25,5\n");
        QCOMPARE(rows(), "9007199254740993.00,2026-03-17 00:00:00,NULL,NULL; 0.25,2026-03-18 10:00:00,5,x");
        QCOMPARE(test->query("shop", "select sum(empty) from t"), "5");
        QCOMPARE(rows(1), "9007199254740993,2026-03-17,NULL");
    }

    void whatDoesNotFitChangesNothing()
    {
        put("t", "n,s\n9007199254740993,a\n");
        VERIFY_THROWS(Failed, "lack the column s", append("n\n1\n"));
        VERIFY_THROWS(Failed, "The column n is BIGINT in the layer t, but VARCHAR", append("n,s\nx,y\n"));
        VERIFY_THROWS(Failed, "cannot hold 9007199254740993 exactly", append("n,s\n1e-9,y\n"));
        VERIFY_THROWS(Invalid, "line 2", put("t", "n,s\n1,\"cut"));
        VERIFY_THROWS(Invalid, "no file that matches", link("l", "missing/*.csv"));
        VERIFY_THROWS(Invalid, "layer name", put("a b", "n\n1\n"));
        QCOMPARE(test->catalogVersion("shop"), 1);
        QCOMPARE(storedFiles(), 1);
    }

    void codesStayTextWhenLaterOnesLookLikeNumbers()
    {
        put("t", "zip,n\n00501,1\n");
        append("zip,n\n10001,2\n");
        QCOMPARE(rows(), "00501,1; 10001,2");
    }

    void settingsAreKeptWithTheLayer()
    {
        put("t", "title\nday,s\n04/03/2026,\xf6\n", {.dateFormat = "%d/%m/%Y", .encoding = "latin1", .skip = 1});
        append("title\nday,s\n05/03/2026,-\n06/03/2026,\xfc\n", {.nullText = {"-"}});
        append("{\"day\": \"2026-03-07\", \"s\": \"é\"}", {FileFormat::Json});
        QCOMPARE(rows(), "2026-03-04,ö; 2026-03-05,NULL; 2026-03-06,ü; 2026-03-07,é");
    }

    void appendsAtTheSameTimeLoseNothing()
    {
        std::vector<std::future<qint64>> appends;
        for (const QByteArray& number : QByteArrayList{"1", "2", "4", "8"}) {
            const PutRequest request{shop, "t", {test->files.write(number + ".csv", "n\n" + number)}, {}, true};
            appends.push_back(std::async(std::launch::async,
                                         [this, request] { return Catalogs(*test).put(defaultProject(), request); }));
        }
        for (auto& pending : appends)
            pending.get();
        QCOMPARE(test->query("shop", "select sum(n) from t"), "15");
    }

    void aStoppedPutChangesNothing()
    {
        std::stop_source stop;
        stop.request_stop();
        VERIFY_THROWS(
            Canceled, "Canceled",
            Catalogs(*test).put(defaultProject(), {shop, "t", {test->files.write("a.csv", "n\n1")}}, stop.get_token()));
        QCOMPARE(test->catalogVersion("shop"), 0);
    }

    void aLinkedLayerFollowsItsFiles()
    {
        test->files.write("in/a.csv", "n\n1\n");
        test->files.write("in/.hidden.csv", "n\n9\n");
        QCOMPARE(link("t", "in/**/*.csv"), 1);
        QCOMPARE(link("t", "in/**/*.csv"), 1);
        test->files.write("in/deep [1]/b*.csv", "n\n2\n");
        QCOMPARE(rows(), "1; 2");
        QCOMPARE(rows(1), "1");
        QCOMPARE(Catalogs(*test).versions(shop).front().cause, "linked files changed");
        test->files.write("in/a.csv", "n\n1\n");
        QCOMPARE(Catalogs(*test).snapshot(shop).version, 2);
    }

    void anOldVersionOfAlteredFilesIsRefused()
    {
        const QString file = test->files.write("in/a.csv", "n\n1\n");
        link("t", "in");
        QVERIFY(QFile::rename(test->files.write("new.csv", "n\n5\n"), file + ".new") && QFile::remove(file)
                && QFile::rename(file + ".new", file));
        VERIFY_THROWS(Failed, "a.csv has changed since version 1", rows(1));
        QCOMPARE(rows(), "5");
        QFile::remove(file);
        VERIFY_THROWS(Failed, "has been removed", rows(2));
        VERIFY_THROWS(Failed, "has no files", rows());
    }

    void aLayerHasOneWriter()
    {
        const QByteArray steps = "\nsteps: [{name: S, sql: select 1 as n, output: made}]";
        QCOMPARE(endOf(test->run("name: shop" + steps)), "completed");
        VERIFY_THROWS(Refused, "written by the pipeline shop", put("made", "n\n1\n"));
        VERIFY_THROWS(Refused, "is a table", link("made", "put.csv"));
        link("t", "put.csv");
        VERIFY_THROWS(Refused, "is linked to files", put("t", "n\n1\n"));
        VERIFY_THROWS(Refused, "cannot be deleted while", Catalogs(*test).remove(defaultProject(), shop));
    }

    void deletingACatalogRemovesItsOwnFilesOnly()
    {
        put("t", "n\n1\n");
        link("l", "put.csv");
        Catalogs(*test).remove(defaultProject(), shop);
        QCOMPARE(storedFiles(), 0);
        QVERIFY(QFile::exists(test->files.filePath("put.csv")));
        QCOMPARE(Catalogs(*test).create(defaultProject(), shop).version, 0);
        VERIFY_THROWS(Invalid, "no layers yet", rows());
    }

    void isFoundByHrnIdOrPrefix()
    {
        Catalogs catalogs(*test);
        VERIFY_THROWS(Refused, "already exists", catalogs.create(defaultProject(), shop));
        QCOMPARE(catalogs.find({}, "sho").hrn, shop);
        const Hrn twin = catalogs.create(defaultProject(), Hrn::parseCatalog("hrn:here:data::olp:shop")).hrn;
        QCOMPARE(catalogs.find({}, twin.text()).hrn, twin);
        VERIFY_THROWS(Invalid, twin.text(), catalogs.find({}, "shop"));
        VERIFY_THROWS(NotFound, "depot", catalogs.find({}, "depot"));
    }

    void anotherProjectReadsACatalogOnlyThroughALink()
    {
        Projects projects(*test);
        Catalogs catalogs(*test);
        const ProjectId guest = projects.create(ProjectId("guest"), "Guests").id;
        VERIFY_THROWS(NotFound, "Link it to this project", catalogs.find(guest, shop.text()));
        projects.link(guest, shop);
        projects.link(guest, shop);
        QCOMPARE(catalogs.find(guest, "shop").hrn, shop);
        const QString file = test->files.write("a.csv", "n\n1\n");
        VERIFY_THROWS(Refused, "cannot change it", catalogs.put(guest, {shop, "t", {file}}));
        VERIFY_THROWS(Refused, "cannot change it", catalogs.link(guest, {shop, "t", {file}}));
        VERIFY_THROWS(Refused, "cannot change it", catalogs.remove(guest, shop));
        VERIFY_THROWS(Refused, "Unlink it first", catalogs.remove(defaultProject(), shop));
        VERIFY_THROWS(Refused, "needs no link", projects.link(defaultProject(), shop));
        projects.unlink(guest, shop);
        QVERIFY(catalogs.list(guest).empty());
        VERIFY_THROWS(NotFound, "has no link", projects.unlink(guest, shop));
    }

    void aProjectIsDeletedOnlyWhenItOwnsNothing()
    {
        Projects projects(*test);
        const ProjectId team = projects.create(ProjectId("team"), "The team").id;
        VERIFY_THROWS(Refused, "already exists", projects.create(team, "Again"));
        QCOMPARE(projects.find("The team").id, team);
        QCOMPARE(projects.find("hrn:local:authorization:::project/team").id, team);
        const Hrn own = Catalogs(*test).create(team, Hrn::forCatalog("own")).hrn;
        projects.link(team, shop);
        VERIFY_THROWS(Refused, "still owns the catalog", projects.remove(team));
        Catalogs(*test).remove(team, own);
        projects.remove(team);
        VERIFY_THROWS(NotFound, "team", projects.find("team"));
        VERIFY_THROWS(Refused, "cannot be deleted", projects.remove(defaultProject()));
    }
};

PENSTOCK_TEST(CatalogsTest)
#include "CatalogsTest.moc"
