#pragma once

#include "engine/query/Duck.h"
#include "engine/store/Workspace.h"
#include "engine/system/Files.h"

namespace penstock {

/// A DuckDB database and a folder for one piece of work outside any job.
struct ScratchDatabase {
    /// One that is `onlyToLook` describes files and creates nothing.
    ScratchDatabase(const Workspace& workspace, std::stop_token stop, bool onlyToLook = false)
        : folder(workspace.stagingFolder() + '/' + QUuid::createUuid().toString(QUuid::WithoutBraces))
        , database({.spillFolder = onlyToLook ? QString() : folder.path() + "/spill", .leavesNoTrace = onlyToLook})
        , connection(database, std::move(stop))
    {
    }

    ScratchFolder folder;
    DuckDatabase database;
    DuckConnection connection;
};

/// Does `work`, whose SQL or files a user gave. What DuckDB finds wrong with those is thrown as Invalid.
template <typename Work>
auto blameInput(Work work)
{
    try {
        return work();
    } catch (const QueryFailed& error) {
        if (error.isUsersFault())
            throw Invalid(error.message());
        throw;
    }
}

} // namespace penstock
