#include "engine/catalog/SqlParts.h"
#include "engine/catalog/reading/Columns.h"

namespace penstock {

static QString selectUnchecked(const ReadTask& task, const char* format)
{
    return phrase("select *{} from read_{}({}, hive_partitioning = false, union_by_name = true, sample_size = -1)",
                  task.settings.fileColumn.isEmpty() ? "" : ", " + fileOfRow(task), format, fileList(task.paths));
}

QString selectFromCsv(const ReadTask& task)
{
    return selectUnchecked(task, "csv");
}

QString selectFromJson(const ReadTask& task)
{
    return selectUnchecked(task, "json");
}

} // namespace penstock
