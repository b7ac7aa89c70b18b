#include "tests/e2e/Checks.h"

using namespace penstock;
using namespace penstock::test;

/// From an empty workspace to published rows, one thing at a time.
class LongWayTest : public QObject {
    Q_OBJECT

    std::optional<Shell> m_shell;

    QString inTeam(const QString& line) { return m_shell->output(line + " --scope team"); }
    QJsonValue teamJson(const QString& line) { return m_shell->json(line + " --scope team"); }
    Outcome attempt(const QString& line) { return m_shell->run(line + " --scope team"); }

private slots:
    void init()
    {
        m_shell.emplace();
        m_shell->output("example copy purchases p");
        m_shell->write("pipeline-config.conf", pipelineConfig("sales", "shop"));
        m_shell->output("project create team Team");
        m_shell->output("catalog create shop");
        m_shell->output("catalog link shop purchaseEvents p/*.txt --format lines");
        m_shell->output("project resource link team hrn:local:data:::shop");
        inTeam("catalog create sales");
        inTeam("pipeline create totals");
        inTeam("pipeline template create first batch p pipeline.yaml --input-catalog-ids events --worker-profile HC1B");
        inTeam("pipeline version create one totals first pipeline-config.conf --workers 2");
    }

    void anActivatedVersionRunsInTheBackground()
    {
        VERIFY_EXIT(attempt("pipeline version wait totals one"), 3, "no job to wait for");
        inTeam("pipeline version activate totals one");
        const QJsonValue job = teamJson("pipeline version wait totals one --timeout 60");
        QCOMPARE(job["state"], "completed");
        QCOMPARE(inTeam("catalog query sales \"select total from customerPurchases where customer = 'joe'\" --quiet"),
                 "120");
        QCOMPARE(inTeam("pipeline version job list totals 1 --quiet"), job["id"].toString());
        QCOMPARE(teamJson("pipeline version show totals v1")["loggingUrl"], job["loggingUrl"]);
        VERIFY_CONTAINS(inTeam("pipeline show totals"), "1: one (ready)");

        inTeam("pipeline version wait totals one --job-state running");
        VERIFY_EXIT(attempt("pipeline version wait totals one --job-state failed"), 3, "can no longer be failed");
        VERIFY_EXIT(attempt("pipeline version deactivate totals one"), 3, "You can activate it");
        QCOMPARE(m_shell->output("job list --json"), "[]");
    }

    void templatesAndVersionsHaveTheirJson()
    {
        const QJsonValue shown = teamJson("pipeline template show first");
        QCOMPARE(missingKeys(shown,
                             "id name description state created updated packageId entryPointClassName "
                             "runtimeEnvironment inputCatalogIds defaultRuntimeConfiguration"),
                 QStringList());
        QCOMPARE(missingKeys(shown["defaultClusterConfiguration"],
                             "workers workerUnits workerResourceProfileId supervisorUnits supervisorResourceProfileId"),
                 QStringList());
        QCOMPARE(teamJson("pipeline template list")[0], shown);

        const QJsonValue version = teamJson("pipeline version list totals")[0];
        QCOMPARE(missingKeys(version, "id name versionNumber state pipelineId schedule loggingUrl pipelineUiUrl"),
                 QStringList());
        QCOMPARE(version["pipelineTemplateId"], shown["id"]);
        QCOMPARE(version["inputCatalogs"]["events"], "hrn:local:data:::shop");
        QCOMPARE(version["outputCatalog"], "hrn:local:data:::sales");
        VERIFY_CONTAINS(inTeam("pipeline version show totals one"), "workers 2, worker profile HC1B");
        VERIFY_CONTAINS(inTeam("pipeline template show first"), "Parser, ByCustomer");

        QCOMPARE(
            teamJson("pipeline template create more batch p pipeline.yaml --input-catalog-ids a b")["inputCatalogIds"]
                .toArray()
                .size(),
            3);
    }

    void aTriggeredJobCanDiffer()
    {
        inTeam("catalog create trial");
        m_shell->write("trial.conf", pipelineConfig("trial", "shop"));
        const QJsonValue job =
            teamJson("pipeline trigger totals --pipeline-config trial.conf --runtime-config minShare=2 --wait");
        QCOMPARE(column(job["steps"], "state"), "completed skipped skipped completed");
        QCOMPARE(teamJson("catalog show trial")["version"], 1);
        QCOMPARE(teamJson("catalog show sales")["version"], 0);

        const QString second = inTeam("pipeline trigger totals --quiet");
        QCOMPARE(inTeam("pipeline version wait totals one --quiet"), second);
        QCOMPARE(inTeam("job list --quiet --since 1h --state completed"), second + '\n' + job["id"].toString());
        QCOMPARE(inTeam("job list --quiet --limit 1"), second);
        QCOMPARE(inTeam("job list --quiet --state failed"), "");
    }

    void whatIsInUseCannotBeDeleted()
    {
        inTeam("job delete " + inTeam("pipeline trigger totals --wait --quiet"));
        QCOMPARE(inTeam("job list --json"), "[]");
        VERIFY_EXIT(attempt("pipeline template delete first"), 3, "totals");
        VERIFY_EXIT(attempt("catalog delete sales"), 3, "totals");
        VERIFY_EXIT(attempt("project delete team"), 3, "team");
        for (const char* line : {"pipeline version delete totals one", "pipeline template delete first",
                                 "pipeline delete totals", "catalog delete sales", "project delete team"})
            inTeam(line);
        QCOMPARE(m_shell->output("project list --quiet"), "default");
    }

    void aBadConfigurationMakesNoVersion()
    {
        const auto create = [&](const QByteArray& config, const QString& options = {}) {
            m_shell->write("bad.conf", config);
            return attempt("pipeline version create two totals first bad.conf " + options);
        };
        VERIFY_EXIT(create("pipeline.config {\n  output-catalog {\n"), 2, "bad.conf, line 2");
        VERIFY_EXIT(create("pipeline.config {\n output-catalog.hrn = YOUR_HRN\n}"), 2,
                    "line 2: \"YOUR_HRN\" is not a catalog HRN");
        VERIFY_EXIT(create(pipelineConfig("sales")), 2, "input events");
        VERIFY_EXIT(create(pipelineConfig("absent", "shop")), 4, "absent");
        VERIFY_EXIT(create(pipelineConfig("shop", "shop")), 3, "only read");
        VERIFY_EXIT(create(pipelineConfig("sales", "shop"), "--worker-profile XL"), 2, "HS1B");
        QCOMPARE(column(teamJson("pipeline version list totals"), "name"), "one");
    }
};

PENSTOCK_TEST(LongWayTest)
#include "LongWayTest.moc"
