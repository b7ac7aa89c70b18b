#include "views/widgets/BarChart.h"

#include "views/theme/Theme.h"
#include "views/widgets/Basics.h"

#include <QBarSet>
#include <QCategoryAxis>
#include <QChartView>
#include <QGraphicsLayout>
#include <QStackedBarSeries>
#include <QToolTip>

namespace penstock {
namespace {

/// The marks of a vertical axis, as multiples of a step such as 0.2, 1 or 50. Bars are drawn in steps too, since
/// Qt Charts takes very small numbers for zero.
struct AxisMarks {
    explicit AxisMarks(const std::vector<BarChart::Bar>& bars)
    {
        double lowest = 0;
        double highest = 0;
        bool areWhole = true;
        for (const BarChart::Bar& bar : bars) {
            double sum = 0;
            for (const auto& [state, value] : bar.values)
                sum += value;
            lowest = std::min(lowest, sum);
            highest = std::max(highest, sum);
            areWhole = areWhole && sum == std::floor(sum);
        }
        const double least = std::max(highest / 3 - lowest / 3, areWhole ? 1 : std::numeric_limits<double>::min());
        const double power = std::pow(10, std::floor(std::log10(least)));
        step = power * (least <= power ? 1 : least <= 2 * power ? 2 : least <= 5 * power ? 5 : 10);
        first = static_cast<int>(std::floor(lowest / step));
        last = std::max(first + 1, static_cast<int>(std::ceil(highest / step)));
    }

    QString text(int mark) const { return QLocale(QLocale::English).toString(mark * step, 'g', 12); }

    double step = 1;
    int first = 0;
    int last = 1;
};

QCategoryAxis* makeAxis(const QFont& font, double from, double to)
{
    auto* axis = new QCategoryAxis;
    axis->setLabelsPosition(QCategoryAxis::AxisLabelsPositionOnValue);
    axis->setStartValue(from - 1);
    axis->setRange(from, to);
    axis->setTruncateLabels(false);
    axis->setLabelsFont(font);
    axis->setTitleFont(font);
    axis->setLabelsColor(currentTheme().muted);
    axis->setTitleBrush(currentTheme().muted);
    axis->setGridLineColor(currentTheme().line);
    axis->setLineVisible(false);
    return axis;
}

} // namespace

BarChart::BarChart(const QString& objectName, const QString& accessibleName)
    : m_view(new QChartView(new QChart))
{
    named(this, objectName, accessibleName);
    setMinimumHeight(80);
    column(this)->addWidget(m_view);
    m_view->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    m_view->setFocusPolicy(Qt::NoFocus);
    m_view->setFrameShape(QFrame::NoFrame);
    m_view->viewport()->installEventFilter(this);
    QChart* chart = m_view->chart();
    chart->setBackgroundVisible(false);
    // Room for half of the labels at the ends of the axes.
    chart->setMargins({0, 8, 10, 0});
    chart->layout()->setContentsMargins(0, 0, 0, 0);
    chart->legend()->hide();
}

void BarChart::setContent(Content content)
{
    if (content == m_content)
        return;
    m_content = std::move(content);
    draw();
}

void BarChart::draw()
{
    const Theme& theme = currentTheme();
    const auto& [unit, bars, leastSlots] = m_content;
    QChart* chart = m_view->chart();
    chart->removeAllSeries();
    for (QAbstractAxis* axis : chart->axes()) {
        chart->removeAxis(axis);
        delete axis;
    }

    auto* series = new QStackedBarSeries;
    series->setBarWidth(0.7);
    const AxisMarks marks(bars);
    using enum JobState;
    for (const JobState state : {Completed, Canceled, Failed, Running, Submitted}) {
        QList<double> values;
        for (const Bar& bar : bars)
            values << (bar.values.contains(state) ? bar.values.at(state) / marks.step : 0);
        if (values.count(0.0) == values.size())
            continue;
        const StateLook look = lookOf(state);
        auto* set = new QBarSet(look.word);
        set->append(values);
        QColor colour = theme.ink(look.tone);
        // What went well stands back, which also tells it from a failure in greyscale.
        colour.setAlphaF(state == Completed ? 0.7F : 1);
        set->setBrush(colour);
        set->setPen(QPen(Qt::transparent));
        series->append(set);
    }
    chart->addSeries(series);

    QFont small = font();
    small.setPixelSize(11);

    const int count = static_cast<int>(bars.size());
    const int room = std::max(count, leastSlots);
    QCategoryAxis* across = makeAxis(small, -0.5, room - 0.5);
    across->setGridLineVisible(false);
    const int stride = (room + 7) / 8;
    for (int index = (count - 1) % stride; index >= 0 && index < count; index += stride)
        across->append(bars[index].label.toHtmlEscaped(), index);

    QCategoryAxis* up = makeAxis(small, marks.first, marks.last);
    up->setTitleText(unit.toHtmlEscaped());
    for (int mark = marks.first; mark <= marks.last; ++mark)
        up->append(marks.text(mark), mark);

    for (const auto& [axis, side] : {std::pair(across, Qt::AlignBottom), std::pair(up, Qt::AlignLeft)}) {
        const std::pair range(axis->min(), axis->max());
        chart->addAxis(axis, side);
        series->attachAxis(axis);
        axis->setRange(range.first, range.second);
    }
}

const BarChart::Bar* BarChart::barAt(const QPoint& point) const
{
    QChart* chart = m_view->chart();
    if (m_content.bars.empty() || !chart->plotArea().contains(point))
        return nullptr;
    const auto index = std::lround(chart->mapToValue(point).x());
    return index >= 0 && index < std::ssize(m_content.bars) ? &m_content.bars[index] : nullptr;
}

bool BarChart::eventFilter(QObject*, QEvent* event)
{
    if (event->type() == QEvent::ToolTip) {
        const auto* help = static_cast<QHelpEvent*>(event);
        const Bar* bar = barAt(help->pos());
        QToolTip::showText(help->globalPos(), plainToolTip(bar ? bar->toolTip : QString()), this);
        return true;
    }
    if (event->type() == QEvent::MouseButtonRelease) {
        const auto* click = static_cast<QMouseEvent*>(event);
        const Bar* bar = barAt(click->pos());
        if (bar && !bar->link.isEmpty() && click->button() == Qt::LeftButton)
            emit linkClicked(QString(bar->link));
    }
    return false;
}

void BarChart::changeEvent(QEvent* event)
{
    if (event->type() == QEvent::StyleChange)
        draw();
}

} // namespace penstock
