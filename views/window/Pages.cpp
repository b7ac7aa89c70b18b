#include "views/alerts/AlertsPage.h"
#include "views/catalogs/CatalogsPage.h"
#include "views/dashboard/DashboardPage.h"
#include "views/jobs/JobPage.h"
#include "views/jobs/JobsPage.h"
#include "views/pipelines/PipelinesPage.h"
#include "views/settings/SettingsPage.h"
#include "views/templates/TemplatesPage.h"

namespace penstock {
namespace {

template <typename View>
PageEntry pageEntry(const QString& name, const QString& section)
{
    return {name, section, [](Console console) { return new View(console); }};
}

} // namespace

const std::vector<PageEntry>& allPages()
{
    static const std::vector<PageEntry> pages{
        pageEntry<DashboardPage>("dashboard", "Dashboard"),
        pageEntry<PipelinesPage>("pipelines", "Pipelines"),
        pageEntry<TemplatesPage>("templates", "Templates"),
        pageEntry<JobsPage>("jobs", "Jobs"),
        pageEntry<JobPage>("job", "Jobs"),
        pageEntry<CatalogsPage>("catalogs", "Catalogs"),
        pageEntry<AlertsPage>("alerts", "Alerts"),
        pageEntry<SettingsPage>("settings", "Settings"),
    };
    return pages;
}

} // namespace penstock
