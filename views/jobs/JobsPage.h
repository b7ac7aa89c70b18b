#pragma once

#include "views/jobs/JobFilterBar.h"

namespace penstock {

/// The whole history of jobs, filtered and sorted. Opened with a version's ID, it shows that version's.
class JobsPage : public ConsolePage {
public:
    explicit JobsPage(Console console);

    void open(const QString& id) override;
    void refresh() override;

private:
    void sortBy(int column);
    void showVersion(const QString& id);
    void applyFilters();

    JobFilterBar* m_filters;
    Label* m_count;
    QPushButton* m_onlyVersion;
    PagedModel* m_jobs;
    Table* m_table;
    std::optional<VersionId> m_version;
    JobOrder m_order;
    std::optional<std::pair<JobSelection, JobOrder>> m_shown;
    Request m_versionName;
};

} // namespace penstock
