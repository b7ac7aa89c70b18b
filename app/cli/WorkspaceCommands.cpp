#include "app/cli/Invocation.h"
#include "engine/control/Backups.h"
#include "engine/control/Housekeeping.h"

namespace penstock::cli {
namespace {

Json tallyJson(const QString& folder, const WorkspaceTally& tally)
{
    return Json::object({{"folder", folder},
                         {"dataFiles", tally.dataFiles},
                         {"dataBytes", tally.dataBytes},
                         {"packages", tally.packages}});
}

void backUpWorkspace(Invocation& call)
{
    const QString folder = call.text("DIR");
    if (folder.isEmpty())
        throw Invalid("DIR is empty. Give a folder.");
    StatusLine status;
    const WorkspaceTally tally =
        Backups(call.engine()).backUp(folder, call.interruption().token(), [&](const WorkspaceTally& done) {
            status.show("Copied " + done.inWords());
        });
    status.show({});
    call.result(folder, tallyJson(folder, tally), phrase("Copied the database, {} to {}.", tally.inWords(), folder));
    call.remark("To verify it: " + call.suggestion({"workspace", "check", folder}));
}

void checkWorkspace(Invocation& call)
{
    const QString folder = call.optionalText("DIR").value_or(call.workspaceFolder());
    StatusLine status;
    const WorkspaceCheck check = Backups::check(folder, call.interruption().token(), [&](const WorkspaceTally& done) {
        status.show("Read " + done.inWords());
    });
    status.show({});
    const bool isWhole = check.problems.isEmpty();
    call.result(folder, tallyJson(folder, check).with({{"ok", isWhole}, {"problems", check.problems}}),
                isWhole ? phrase("{} is whole: the database, {}.", folder, check.inWords())
                        : check.problems.join('\n'));
    if (!isWhole)
        throw Failed(phrase("The workspace {} has {}.", folder, counted(check.problems.size(), "problem")));
}

void showRetention(Invocation& call)
{
    const Retention kept = Housekeeping(call.engine()).retention();
    const QString jobs = retentionPeriodText(kept.jobs);
    const QString logs = retentionPeriodText(kept.logs);
    const QString versions = retentionPeriodText(kept.catalogVersions);
    call.result({}, Json::object({{"jobs", jobs}, {"logs", logs}, {"catalogVersions", versions}}), [&] {
        printFields({{"Jobs", jobs}, {"Logs", logs}, {"Catalog versions", versions}});
    });
}

void setRetention(Invocation& call)
{
    Retention kept = Housekeeping(call.engine()).retention();
    for (const auto& [option, period] :
         {std::pair{"--jobs", &kept.jobs}, {"--logs", &kept.logs}, {"--catalog-versions", &kept.catalogVersions}}) {
        if (call.has(option))
            *period = parseRetentionPeriod(call.text(option));
    }
    Housekeeping(call.engine()).setRetention(kept);
    showRetention(call);
}

void cleanWorkspace(Invocation& call)
{
    const CleanUp removed = Housekeeping(call.engine()).cleanUp(call.interruption().token());
    call.result({},
                Json::object({{"jobs", removed.jobs},
                              {"logs", removed.logs},
                              {"catalogVersions", removed.catalogVersions},
                              {"stagingFolders", removed.stagingFolders}}),
                cleanUpInWords(removed));
}

} // namespace

Commands workspaceCommands()
{
    return {
        {"workspace", "The folder that holds everything: backups, checks and retention."},
        {"workspace backup",
         "Copies the workspace as it is at one moment, while jobs go on.",
         "/backups/penstock-monday",
         {{"DIR", "A new or empty folder, which becomes a workspace"}},
         {},
         backUpWorkspace},
        {"workspace check",
         "Reads a workspace or backup through, and exits with 3 if anything is damaged.",
         "/backups/penstock-monday",
         {{"[DIR]", "Default: the workspace in use"}},
         {},
         checkWorkspace},
        {"workspace clean",
         "Removes what is past its retention now. An engine does that every hour.",
         "",
         {},
         {},
         cleanWorkspace},
        {"workspace retention", "How long jobs, logs and catalog versions are kept."},
        {"workspace retention show", "Shows how long things are kept.", "", {}, {}, showRetention},
        {"workspace retention set",
         "Sets how long things are kept: a period such as 30d, or forever.",
         "--jobs 90d --catalog-versions 30d",
         {},
         {{"--jobs", "PERIOD", "Finished jobs, alerts and skipped ticks"},
          {"--logs", "PERIOD", "The logs of finished jobs"},
          {"--catalog-versions", "PERIOD", "A catalog version, from when the next was made"}},
         setRetention},
    };
}

} // namespace penstock::cli
