#include "engine/control/Versions.h"
#include "models/metrics/MetricRows.h"
#include "tests/views/TestConsole.h"
#include "views/widgets/BarChart.h"

#include <QToolTip>

using namespace penstock;
using namespace penstock::test;

class MetricsCardTest : public QObject {
    Q_OBJECT

private slots:
    void aChosenMetricIsChartedAsJobsEnd()
    {
        TestConsole console;
        const Version version = console.prepare("name: shop\nparameters: {gain: 0.5}\nsteps:\n"
                                                "  - {name: Sales, sql: select $gain as n, metrics: {margin: sum(n)}}\n"
                                                "  - {if: $gain < 0, then: [{name: Loss, fail: A loss}]}");
        const auto run = [&](const QString& gain) {
            return console.await(Versions(console).trigger(version.id, {{{"gain", gain}}})).id;
        };
        run("0.25");
        console.navigator.open(placeOf(version.id));
        const BarChart::Content& chart = console.find<BarChart>("metricChart")->content();
        QTRY_COMPARE(chart.bars.size(), 1);
        VERIFY_CONTAINS(chart.bars[0].toolTip, "Duration: ");

        console.choose("metric", "margin");
        const JobId loss = run("-0.125");
        run("0.4");
        QTRY_VERIFY(chart.bars.size() == 3 && chart.unit == "margin");
        QCOMPARE(chart.bars[0].values.at(JobState::Completed), 0.25);
        QCOMPARE(chart.bars[1].values.at(JobState::Failed), -0.125);
        console.screenshot("metrics-chart");

        QWidget* plot = console.find("metricChart")->findChild<QAbstractScrollArea*>()->viewport();
        QPoint point(0, plot->height() / 2);
        while (!QToolTip::text().contains(loss.brief()) && point.x() < plot->width()) {
            point.rx() += 10;
            QHelpEvent hover(QEvent::ToolTip, point, plot->mapToGlobal(point));
            QCoreApplication::sendEvent(plot, &hover);
        }
        VERIFY_CONTAINS(QToolTip::text(), "margin: -0.125");
        QTest::mouseClick(plot, Qt::LeftButton, {}, point);
        console.choose("jobTabs", "Counters and metrics");
        AWAIT_TEXT(console, "counters", "The job|margin|margin|-0.125");
        AWAIT_TEXT(console, "counters", "Sales|Rows|step.Sales.records_out|1");
        console.screenshot("metrics-job");
    }

    void valuesKeepEveryDigit()
    {
        QCOMPARE(measurementText(Metric::Unit::None, "-123456789012345678901.0500"),
                 "-123,456,789,012,345,678,901.0500");
        QCOMPARE(measurementText(Metric::Unit::None, "1e+100"), "1e+100");
        QCOMPARE(measurementText(Metric::Unit::Milliseconds, "1500"), "1.5 s");
        QCOMPARE(measurementText(Metric::Unit::Bytes, "2500000"), "2.5 MB");
    }
};

PENSTOCK_TEST(MetricsCardTest)
#include "MetricsCardTest.moc"
