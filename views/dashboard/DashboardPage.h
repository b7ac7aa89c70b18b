#pragma once

#include "views/dashboard/StateTile.h"
#include "views/jobs/JobFilterBar.h"
#include "views/widgets/BarChart.h"

namespace penstock {

/// Whether anything is wrong, at a glance. With no pipelines yet, it offers the ways to make one.
class DashboardPage : public ConsolePage {
public:
    explicit DashboardPage(Console console);

    void open(const QString& id) override;
    void refresh() override;

private:
    struct Summary;

    QWidget* makeWelcome();
    QWidget* makeOverview();
    void applyFilters();
    void display(const Summary& summary);

    JobFilterBar* m_filters;
    QPushButton* m_examples;
    std::vector<StateTile*> m_tiles;
    BarChart* m_chart;
    Card* m_chartCard;
    PagedModel* m_pipelines;
    PagedModel* m_jobs;
    QWidget* m_welcome;
    QWidget* m_overview;
    std::optional<JobSelection> m_shown;
    Request m_summary;
};

} // namespace penstock
