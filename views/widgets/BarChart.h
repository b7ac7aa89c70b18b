#pragma once

#include "models/Cell.h"

#include <QWidget>

class QChartView;

namespace penstock {

/// Bars stacked by state, with labelled axes and a tooltip each. All use of Qt Charts is behind this widget.
class BarChart : public QWidget {
    Q_OBJECT

public:
    struct Bar {
        QString label;
        QString toolTip;
        QString link; ///< The place that a click leads to.
        std::map<JobState, double> values;

        bool operator==(const Bar&) const = default;
    };
    struct Content {
        QString unit; ///< The title of the vertical axis.
        std::vector<Bar> bars;
        int leastSlots = 1; ///< Room for this many bars, so that a few do not grow wide.

        bool operator==(const Content&) const = default;
    };

    BarChart(const QString& objectName, const QString& accessibleName);

    void setContent(Content content);
    const Content& content() const { return m_content; }

    QSize sizeHint() const override { return {320, 130}; }

signals:
    void linkClicked(const QString& link);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;
    void changeEvent(QEvent* event) override;

private:
    void draw();
    const Bar* barAt(const QPoint& point) const;

    Content m_content;
    QChartView* m_view;
};

} // namespace penstock
